import { defineRule } from "../../lib/rule/rule";
import { hasVersionFormat } from "../../lib/google/version";
import { declaredVersions } from "../shared/declared-versions";
import { isNot } from "../shared/phrases";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "version-format",
  summary: "Versions are written in full, as x.y.z or x.y.z-gke.N.",
  why: "The API takes exact versions only, and no minor from 1.17 to 1.27 exists. A release newer than this pack passes.",
  fix: "Give a full version, such as 1.35.600-gke.141.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.bareMetal("version-history"), docs.vmware("version-history")],
  example: {
    fails: { bareMetalCluster: { bareMetalVersion: "1.35" } },
    passes: { bareMetalCluster: { bareMetalVersion: "1.35.600-gke.141" } },
  },

  resource(resource, { report }) {
    for (const version of declaredVersions(resource)) {
      if (!version.malformed) continue;
      const neverReleased = typeof version.raw === "string" && hasVersionFormat(version.raw);
      if (neverReleased) report(version, `version ${version} does not exist: 1.28 directly follows 1.16`);
      else report(version, isNot(version, "version", "of the form x.y.z or x.y.z-gke.N"));
    }
  },
});
