import type { Cluster } from "../../lib/model/cluster";
import { controlPlaneSize, isAdvanced, needsControlPlaneBlock } from "../../lib/model/cluster-facts";
import { addressCount } from "../../lib/model/network";
import { defineRule, type Report } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { byDefault } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "control-plane-replicas",
  summary: "The control plane has a size that the platform accepts.",
  finds: [
    "On VMware, a count other than 1 or 3.",
    "One replica on an admin cluster from 1.32, or on an advanced user cluster.",
    "An HA admin or Controlplane V2 cluster without exactly one control plane address for each replica.",
    "On bare metal, no control plane node.",
  ],
  why: "Google refuses any other size, and the providers' default of one replica is among them on current releases.",
  fix: "Set 3 replicas, with three addresses in the control plane IP block.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sharedFault: "control plane size",
  sources: [pages.vmwareUserConfig, pages.vmwareAdminConfig, pages.vmwareUpgrades, docs.api("bareMetalClusters")],
  example: {
    fails: { vmwareCluster: { "controlPlaneNode.replicas": 2 } },
    passes: { vmwareCluster: { "controlPlaneNode.replicas": 3 } },
  },

  cluster(cluster, { report }) {
    const { size, field } = controlPlaneSize(cluster);
    if (size === undefined) return;
    if (cluster.platform === "bare-metal") {
      if (size === 0) report(field, "the control plane has no node", { fix: "List three nodes, or one for a test." });
    } else if (size !== 1 && size !== 3) {
      report(field, `the control plane has ${size} replicas, and VMware takes 1 or 3`);
    } else {
      const needsThree = size === 1 ? whyThreeReplicas(cluster) : undefined;
      if (needsThree) report(field, `the control plane has 1 replica${byDefault(field)}, and ${needsThree} needs 3`);
      else if (needsControlPlaneBlock(cluster)) checkAddresses(cluster, size, report);
    }
  },
});

function whyThreeReplicas(cluster: Cluster): string | undefined {
  if (cluster.kind === "user") return isAdvanced(cluster) ? "an advanced cluster" : undefined;
  const version = cluster.version.known;
  return version?.atLeast("1.32") ? `an admin cluster on ${version}` : undefined;
}

function checkAddresses(
  { network, controlPlane, dialect, hasTopologyDomains, kind, version }: Cluster,
  replicas: number,
  report: Report,
): void {
  const { block, hosts, ips } = network.controlPlaneBlock;
  const fix = hasTopologyDomains
    ? "Mark one address for each replica with isControlPlane in the IP block file."
    : "Give the block a gateway, a netmask and one address for each replica.";
  const details = { fix, related: [controlPlane.replicas] };
  const needed = count(replicas, "replica");
  const addresses = addressCount(ips);
  if (block.absent) {
    // The API has no field for topology domains, which keep these addresses elsewhere.
    if (dialect.isListed) return;
    const mayBeKubeception =
      kind === "user" && dialect.isOwnFormat && controlPlane.v2.defaulted && version.known?.before("1.32");
    report(block, `the control plane IP block is missing, so there is no address for ${needed}`, {
      ...details,
      doubtful:
        mayBeKubeception && "the file of a cluster that was made with kubeception may leave enableControlplaneV2 out",
    });
  } else if (addresses !== undefined && addresses !== replicas) {
    report(hosts.field, `the control plane IP block has ${count(addresses, "address", "addresses")} for ${needed}`, {
      ...details,
      extent: { of: "addresses", amount: Math.abs(addresses - replicas) },
    });
  }
}
