import { defineRule } from "../../lib/rule/rule";
import { bmctlSpec } from "../shared/cluster-file-fields";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "cluster-type",
  summary: "A bmctl cluster has only the settings that its type may have.",
  finds: [
    "The edge profile on a cluster that is not standalone.",
    "Administrators' accounts on an admin cluster.",
    "As warnings, since Google's own pages have them: an ingress VIP or address pools on an admin cluster.",
  ],
  why: "An admin cluster runs no workloads, and only a standalone cluster can do without the parts that the edge profile drops.",
  fix: "Remove the setting, or choose another type.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  only: { platform: "bare-metal", ownFormats: true },
  sources: [pages.bmctlReference, pages.bareMetalLayer2],
  example: {
    fails: { bmctlCluster: { "spec.profile": "edge", "spec.type": "hybrid" } },
    passes: { bmctlCluster: { "spec.profile": "edge", "spec.type": "standalone" } },
  },

  cluster(cluster, { report }) {
    const spec = bmctlSpec(cluster);
    if (spec.state === "lacking") return;
    const { role, administrators } = cluster;
    const profile = spec.text("profile");
    if (profile.known === "edge" && role.known !== undefined && role.known !== "standalone")
      report(profile, `the edge profile is for standalone clusters, and this one is of type ${role}`, {
        related: [role],
      });
    if (cluster.kind !== "admin") return;
    if (administrators.length) report(administrators.field, "an admin cluster cannot have these accounts");
    const ingressVip = spec.at("loadBalancer.vips").text("ingressVIP");
    const pools = spec.block("loadBalancer").blocks("addressPools", (pool) => pool);
    if (ingressVip.known)
      report(ingressVip, "an admin cluster has no ingress", { doubtful: "one of Google's examples has it" });
    if (pools.length)
      report(pools.field, "an admin cluster has no address pools", { doubtful: "one page says that they are ignored" });
  },
});
