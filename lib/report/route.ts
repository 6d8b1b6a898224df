import { parseVersion } from "../google/version";
import { rangeOf } from "../google/version-range";
import { toJson } from "../io/json";
import type { ClusterSupport, Routes, SiteRoute } from "../upgrade/route";
import type { Step } from "../upgrade/steps";
import { groupBy } from "../util/objects";
import { count, list } from "../util/words";
import { plain } from "./markdown";

const PATCHES =
  "A later patch than the one named may have been released since. A known issue is named at the first step that meets it.";
const VMWARE_PATCHES = " On VMware from 1.31, a user cluster's patch may not be later than its admin cluster's.";

/** Says how a format for people sets a site's name, and users' text. */
interface Style {
  readonly heading: (text: string) => string;
  readonly escape: (text: string) => string;
}

export const routeFormats = {
  text: (routes: Routes, notes: readonly string[]) =>
    forPeople(routes, notes, { heading: (text) => text, escape: (text) => text }),
  markdown: (routes: Routes, notes: readonly string[]) =>
    forPeople(routes, notes, { heading: (text) => `## ${text}`, escape: plain }),
  json: ({ target, sites }: Routes, notes: readonly string[]) =>
    toJson({
      target,
      steps: sites.flatMap(({ steps }) => steps),
      clusters: sites.flatMap(({ site, clusters }) => clusters.map((one) => ({ site, ...one }))),
      problems: sites.flatMap(({ site, problems }) => problems.map((message) => ({ site, message }))),
      notes: [...notes, ...sites.flatMap((site) => site.notes)],
    }),
};

function forPeople({ target, sites }: Routes, notes: readonly string[], style: Style): string {
  const moving = sites.filter(({ steps }) => steps.length > 0);
  const paragraphs = [
    ...[...groupBy(sites, shapeOf).values()].flatMap((alike) => siteParagraphs(alike, target, style)),
    ...notes.map(style.escape),
    moving.length > 0 && PATCHES + (moving.some(({ isVmware }) => isVmware) ? VMWARE_PATCHES : ""),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

/** Sites have the same route when nothing but their names, and those of their resources, tells them apart. */
function shapeOf({ site, clusters, steps, problems, notes }: SiteRoute): string {
  const named = [...clusters, ...steps, ...steps.flatMap(({ pools }) => pools)];
  const resources = [...new Set(named.map(({ resource }) => resource))];
  const labels = new Map(named.map(({ resource, label }) => [label, resources.indexOf(resource)]));
  const lines = [
    ...clusters.map((one) => `${one.label}: ${support(one)}`),
    ...steps.flatMap((step) =>
      describe({ ...step, first: step.first.map((one) => ({ ...one, resource: step.resource })) }),
    ),
    ...notes,
  ];
  const withoutNames = [...labels].reduce(
    (text, [label, index]) => text.replaceAll(label, `${label.split(" ")[0]} ${index}`),
    lines.join("\n"),
  );
  return problems.length > 0 ? `${site}\n${problems.join()}` : withoutNames;
}

function siteParagraphs(
  [{ site, clusters, steps, problems, notes }, ...others]: readonly [SiteRoute, ...SiteRoute[]],
  target: string,
  style: Style,
): string[] {
  const { heading, escape } = style;
  let outcome = steps.length > 0 ? `${count(steps.length, "step")} to ${target}` : `already on ${target} or later`;
  if (problems.length > 0) outcome = `no ${steps.length > 0 ? "whole " : ""}route to ${target}`;
  // A known issue is named at the first step that meets it.
  const named = new Set<string>();
  const stepLines = steps.flatMap((step, index) => {
    const avoid = step.avoid.filter(
      ({ versions, problem }) =>
        named.size < named.add(`${isOnEveryPatch(versions, step.to) || step.to} ${problem}`).size,
    );
    const [title = "", ...details] = describe({ ...step, avoid }).map(escape);
    const number = `${index + 1}. `;
    return [number + title, ...details.map((line) => `${" ".repeat(number.length)}- ${line}`)];
  });
  return [
    heading(`Site ${escape(site)}${others.length > 0 ? ` and ${others.length} more` : ""}: ${outcome}`),
    others.length > 0
      ? escape(
          `The same route holds for the resources of ${list(
            others.map((one) => one.site),
            Infinity,
          )}.`,
        )
      : "",
    clusters.map((one) => `- ${escape(`${one.label}: ${support(one)}`)}`).join("\n"),
    ...[...problems, ...notes].map(escape),
    stepLines.join("\n"),
  ];
}

function support({ version, supported, supportedUntil }: ClusterSupport): string {
  if (version === undefined) return "version not known";
  if (supported === undefined) return `${version}, newer than any release that this pack knows`;
  if (!supportedUntil) return `${version}, supported, with no end date yet`;
  return `${version}, ${supported ? "supported until" : "unsupported, since support ended by"} ${supportedUntil}`;
}

function describe({ label, resource, from, to, version, tool, pools, first, avoid, warnings }: Step): string[] {
  return [
    `${label}: ${from} to ${to}, with ${tool === "provider" ? "the provider" : tool}${version ? `, as version ${version}` : ""}`,
    ...pools.map((pool) => `Give ${pool.label} the same version, in the same change.`),
    ...first.map(
      (one) => `First change ${one.path}${one.resource === resource ? "" : ` of ${one.resource}`}: ${one.message}`,
    ),
    ...avoid.map(
      ({ versions, problem }) =>
        `${isOnEveryPatch(versions, to) ? `On every patch of ${to}` : `Avoid ${partsOn(versions, to)}`}: ${problem}.`,
    ),
    ...warnings.map((warning) => `Mind: ${warning}.`),
  ];
}

/** Nobody can avoid an issue that no patch of the minor mends. */
function isOnEveryPatch(versions: string, minor: string): boolean {
  return ["0", "99999"].every((patch) => {
    const version = parseVersion(`${minor}.${patch}`);
    return version && rangeOf(versions).includes(version);
  });
}

/** Gives in words the parts of a range that name the minor, as in `1.34.0 to 1.34.300 and 1.34.500`. */
function partsOn(versions: string, minor: string): string {
  const parts = versions.split("||").map((part) => part.trim());
  const own = parts.filter((part) => `${part}.`.includes(`${minor}.`));
  const inWords = (part: string): string =>
    part.replace(" - ", " to ").replace(/^(?:>=\S+\.0 )?<(\S+)$/, "the patches before $1");
  return list((own.length > 0 ? own : parts).map(inWords), Infinity);
}
