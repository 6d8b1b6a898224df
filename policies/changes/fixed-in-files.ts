import type { Cluster } from "../../lib/model/cluster";
import type { PodAddresses } from "../../lib/model/companion";
import { companionsOfKind, masterOf } from "../shared/native-fields";
import { Update } from "./update";

/** By their paths under `native`. */
const FIXED = {
  "bare-metal": [
    ...[
      "namespace",
      "spec.type",
      "spec.profile",
      "spec.clusterNetwork.flatIPv4",
      "spec.controlPlane.loadBalancer.mode",
    ],
    ...[
      "spec.gkeConnect.projectID",
      "spec.gkeConnect.location",
      "spec.clusterOperations.projectID",
      "spec.clusterOperations.location",
    ],
  ],
  vmware: [
    ...[
      "gkeConnect.projectID",
      "gkeConnect.location",
      "preparedSecrets.namespace",
      "multipleNetworkInterfaces",
      "loadBalancer.seesaw.vrid",
    ],
    ...[
      "stackdriver.projectID",
      "stackdriver.clusterLocation",
      "cloudAuditLogging.projectID",
      "cloudAuditLogging.clusterLocation",
    ],
    ...["masterNode.controlPlaneLoadBalancer.mode", "adminMaster.controlPlaneLoadBalancer.mode"],
  ],
};

/** What Google's references call immutable, of the fields that only its own files have. */
export function checkOwnFields(update: Update): void {
  const { before, after } = update;
  if (!before.dialect.isOwnFormat || !after.dialect.isOwnFormat) return;
  for (const path of FIXED[after.platform]) {
    const blocks = path.split(".");
    const key = blocks.pop() ?? "";
    update.fixed("this field", ({ native }) =>
      blocks.reduce((block, one) => block.block(one), native).text(key, key === "flatIPv4" ? "false" : undefined),
    );
  }
  if (after.platform === "vmware") {
    update.fixed("Seesaw's master IP", ({ loadBalancer }) => loadBalancer.seesaw.vip);
    update.fixed("the topology domains", (cluster) => masterOf(cluster).texts("topologyDomains"));
    return;
  }
  for (const family of ["ipv4", "ipv6"] as const) {
    for (const config of companionsOfKind(after, "ClusterCIDRConfig")) {
      const own = (cluster: Cluster): PodAddresses =>
        (companionsOfKind(cluster, "ClusterCIDRConfig").find(({ name }) => name.known === config.name.known) ?? config)[
          family
        ];
      update.fixed("the pod range", (cluster) => own(cluster).range);
      update.fixed("a node's slice", (cluster) => own(cluster).slice);
    }
  }
}
