import { docs, pages } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import { isAdvanced } from "../../lib/model/cluster-facts";
import type { Field } from "../../lib/model/field";
import { label } from "../../lib/model/naming";
import { defineRule, type Report } from "../../lib/rule/rule";
import { checkGates, checkLimits } from "../shared/apply-rows";
import { byDefault } from "../shared/phrases";
import { ifUpdatedSince } from "../shared/stale";

export default defineRule({
  id: "version-features",
  summary: "A cluster uses only features that its release has, in combinations that it accepts.",
  finds: [
    "On VMware: kubeception or integrated F5 from 1.32, Dataplane V2 off from 1.31, advanced mode off from 1.34 or on before 1.31.",
    "Controlplane V2 or advanced networking with Dataplane V2 off; a control plane IP block or advanced mode without Controlplane V2.",
    "On an advanced cluster: anti-affinity or a COS image on 1.31, and automatic resizing before 1.33.",
    "On bare metal: BGP or multiple network interfaces on an admin cluster before 1.34, and the Docker runtime from 1.13. The limit on BGP is the API's alone.",
    "An advanced user cluster under an admin cluster that is not, and a host group on an advanced cluster before 1.32.200.",
    "Any field that the release lacks or that another setting excludes, as the field table has it.",
    "In a bmctl or gkectl file: Seesaw from 1.32, a control plane load balancer mode before 1.32, and bundled ingress off before 1.13.",
  ],
  why: "Google refuses these for new and upgraded clusters alike.",
  fix: "Change the setting, or choose a release that has the feature.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [
    pages.vmwareUpgrades,
    pages.vmwareUserConfig,
    docs.vmware("concepts/advanced-clusters"),
    pages.bareMetalBgp,
    docs.bareMetal("how-to/multi-nic"),
  ],
  example: {
    fails: { vmwareCluster: { enableAdvancedCluster: false } },
    passes: { vmwareCluster: { enableAdvancedCluster: true } },
  },

  cluster(cluster, { report }) {
    checkLimits(cluster, undefined, report);
    const refused = checkGates(cluster, "version-features", report).map(({ node }) => node);
    // A setting that the release refuses outright is one cause, whatever else depends on it.
    if (cluster.platform === "vmware") checkDependencies(cluster, ({ node }) => !refused.includes(node), report);
  },

  poolOf(pool, cluster, { report }) {
    checkGates(pool, "version-features", report, cluster);
    checkLimits(pool, cluster, report);
  },

  pool(pool, { report }) {
    checkLimits(pool, undefined, report);
  },

  userOf(user, admin, { report }) {
    // The other way round is a step of the documented migration.
    if (user.platform === "vmware" && user.advanced.known && admin.advanced.known === false && !isAdvanced(admin))
      report(user.advanced, `the cluster is advanced, but ${label(admin)} is not`, {
        fix: "Make the admin cluster advanced first.",
        related: [admin.advanced],
        doubtful: ifUpdatedSince(admin),
      });
  },
});

function checkDependencies(cluster: Cluster, isUnreported: (field: Field<unknown>) => boolean, report: Report): void {
  const { advanced, controlPlane, network } = cluster;
  const needs = (what: string, user: Field<unknown>, needed: Field<boolean>, name: string): void => {
    if (needed.known !== false || !isUnreported(needed) || !user.known) return;
    const message = `${what} needs ${name}, but ${needed.path} is false${byDefault(needed)}`;
    report(user, message, {
      fix: `Enable ${name}.`,
      related: [needed],
      edits: [{ field: needed, value: true, isSwitch: false }],
    });
  };
  needs("Controlplane V2", controlPlane.v2, network.dataplaneV2, "Dataplane V2");
  needs("advanced networking", network.advancedNetworking, network.dataplaneV2, "Dataplane V2");
  needs("advanced mode", advanced, controlPlane.v2, "Controlplane V2");
  const { block, hosts } = network.controlPlaneBlock;
  if (hosts.items.length > 0) needs("a control plane IP block", block, controlPlane.v2, "Controlplane V2");
}
