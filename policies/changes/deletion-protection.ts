import { runsOn } from "../../lib/changes/status";
import { label } from "../../lib/model/naming";
import { fateOf } from "../../lib/model/resource";
import { defineRule } from "../../lib/rule/rule";
import { docs } from "../../lib/google/sources";

const PREVENT_DELETION = "baremetal.cluster.gke.io/prevent-deletion";

export default defineRule({
  id: "deletion-protection",
  summary: "A change neither destroys nor replaces a resource that is protected against deletion.",
  finds: [
    `A bare metal user cluster with the annotation \`${PREVENT_DELETION}: "true"\`.`,
    "A cluster or pool whose `deletionPolicy` is `PREVENT`.",
  ],
  why: "Google, or the provider, refuses the deletion during apply. By then the cluster's pools may be gone.",
  fix: "Keep it, or lift the protection in a change of its own first.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.bareMetal("how-to/update-clusters"), docs.provider("bare_metal_cluster")],
  example: {
    fate: "destroyed",
    fails: { bareMetalCluster: { annotations: { [PREVENT_DELETION]: "true" } } },
    passes: { bareMetalCluster: { annotations: { [PREVENT_DELETION]: "false" } } },
  },

  deletion(model, { report }) {
    if (runsOn(model)) return;
    const { root, platform, kind, annotations } = model;
    const deleted = `${label(model)} would be ${fateOf(model.resource)}`;
    const policy = root.text("deletionPolicy");
    if (policy.known === "PREVENT") report(policy, `${deleted}, which the provider refuses under this policy`);
    if (platform !== "bare-metal" || kind === "pool") return;
    const protection = annotations.known.find(({ key }) => key.known === PREVENT_DELETION)?.value;
    if (protection?.known === "true") report(protection, `${deleted}, which Google refuses under this annotation`);
  },
});
