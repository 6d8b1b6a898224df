import { docs, pages } from "../../lib/google/sources";
import { VersionRange } from "../../lib/google/version-range";
import { option, versionRangeSchema } from "../../lib/rule/options";
import { defineRule } from "../../lib/rule/rule";
import { declaredVersions } from "../shared/declared-versions";

export default defineRule({
  id: "version-allowed",
  summary: "Versions are inside the allowed range, and not on the deny list.",
  why: "A fleet is easier to run on releases that were tested, and a minimum alone cannot keep out one bad release. `-gke.N` counts as a build, not a prerelease, so `1.34.0-gke.566` satisfies `>=1.34.0`.",
  fix: "Use a version that is allowed; `gkeonprem-policy upgrade` gives the route.",
  level: "mandatory",
  severity: "medium",
  basis: "practice",
  sharedFault: "old version",
  sources: [docs.bareMetal("version-history"), pages.vmwareKnownIssues],
  options: {
    range: option("The semver range of permitted versions.", versionRangeSchema, new VersionRange(">=1.28.0")),
    deny: option(
      "Versions or semver ranges to refuse. A version without -gke.N stands for all its builds.",
      (z) => z.array(versionRangeSchema()),
      [],
    ),
  },
  example: {
    options: { range: ">=1.35.0" },
    fails: { bareMetalCluster: { bareMetalVersion: "1.34.900-gke.135" } },
    passes: { bareMetalCluster: { bareMetalVersion: "1.35.600-gke.141" } },
  },

  resource(resource, { report, options: { range, deny } }) {
    for (const field of declaredVersions(resource)) {
      const version = field.known;
      if (!version) continue;
      const denied = deny.find((entry) => entry.includes(version));
      if (denied) report(field, `version ${version} is on the deny list (${denied})`);
      else if (!range.includes(version)) report(field, `version ${version} is outside the allowed range ${range}`);
    }
  },
});
