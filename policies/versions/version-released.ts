import { builds } from "../../lib/google/builds";
import type { Version } from "../../lib/google/version";
import { previousOf, type Model } from "../../lib/model/read";
import { defineRule } from "../../lib/rule/rule";
import { declaredVersions } from "../shared/declared-versions";

const PLATFORMS = { vmware: "VMware", "bare-metal": "bare metal" };

export default defineRule({
  id: "version-released",
  summary: "A version is one that Google released for its platform.",
  finds: [
    "A patch that a minor never had.",
    "A build that is not the patch's, as when it was copied from the other platform.",
  ],
  why: "Such a version is well formed, and fails at apply. The pack knows the patches from 1.28 on, and is silent on one that is newer than the newest that it knows of that minor.",
  fix: "Use a version from Google's version history.",
  level: "advisory",
  severity: "high",
  basis: "platform",
  readsAddedRows: true,
  sources: Object.values(builds).map(({ source }) => source),
  example: {
    fails: { vmwareCluster: { onPremVersion: "1.35.600-gke.14" } },
    passes: { vmwareCluster: { onPremVersion: "1.35.600-gke.141" } },
  },

  resource(model, { report, tables }) {
    const { platform } = model;
    const other = platform === "vmware" ? "bare-metal" : "vmware";
    for (const field of declaredVersions(model)) {
      const version = field.known;
      if (!version || !tables.wasNeverReleased(platform, version) || isRunning(model, version)) continue;
      const nearest = nearestTo(version, tables.versionsOf(platform, version));
      const value = String(version.build === undefined ? nearest?.release : nearest);
      const isOthers = tables.versionsOf(other, version).some((one) => String(one) === String(version));
      const fault = `version ${version} was never released for ${PLATFORMS[platform]}`;
      report(field, isOthers ? `${fault}, only for ${PLATFORMS[other]}` : fault, {
        fix: `The nearest is ${value}.`,
        edits: [{ field, value }],
      });
    }
  },
});

/** What a state holds was released, whatever our data says. */
function isRunning(model: Model, version: Version): boolean {
  const before = model.resource.predecessor?.isState === false ? undefined : previousOf(model);
  const isFromState = before && (before.resource.isState ?? model.resource.previous !== undefined);
  return model.resource.isState === true || (isFromState === true && String(before?.version.peek) === String(version));
}

/** Of two that are equally near, the later one has the other's fixes. */
function nearestTo({ patch }: Version, released: readonly Version[]): Version | undefined {
  return released.toReversed().sort((a, b) => Math.abs(a.patch - patch) - Math.abs(b.patch - patch))[0];
}
