import { docs, pages } from "../sources";
import { bareMetalIssues } from "./bare-metal";
import { onPage, type KnownIssue } from "./row";
import { vmwareIssues } from "./vmware";

export const knownIssues: { readonly asOf: string; readonly sources: string[]; readonly rows: KnownIssue[] } = {
  asOf: "2026-10-22",
  sources: [pages.vmwareKnownIssues, pages.bareMetalKnownIssues, docs.bareMetal("release-notes")],
  rows: [
    ...onPage("vmware", pages.vmwareKnownIssues, vmwareIssues),
    ...onPage("bare-metal", pages.bareMetalKnownIssues, bareMetalIssues),
  ],
};
