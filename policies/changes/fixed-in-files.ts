import type { Cluster } from "../../lib/model/cluster";
import type { PodAddresses } from "../../lib/model/companion";
import type { Field } from "../../lib/model/field";
import { usesMode } from "../../lib/model/load-balancer";
import type { Model } from "../../lib/model/read";
import type { Report } from "../../lib/rule/rule";
import { changeOf } from "../shared/differences";
import { companionsOfKind, masterOf } from "../shared/cluster-file-fields";
import { Update } from "./update";

/** They are listed by their paths under `native`. */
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
    ...["gkeConnect.projectID", "gkeConnect.location", "preparedSecrets.namespace", "multipleNetworkInterfaces"],
    ...[
      "stackdriver.projectID",
      "stackdriver.clusterLocation",
      "cloudAuditLogging.projectID",
      "cloudAuditLogging.clusterLocation",
    ],
    ...["masterNode.controlPlaneLoadBalancer.mode", "adminMaster.controlPlaneLoadBalancer.mode"],
  ],
};

const DEFAULTS: Record<string, string> = {
  "spec.profile": "default",
  "spec.clusterNetwork.flatIPv4": "false",
  "spec.gkeConnect.location": "global",
  "gkeConnect.location": "global",
};

/** Checks the immutable fields that only cluster files have. */
export function checkFileFields(update: Update): void {
  const { before, after } = update;
  if (!before.dialect.isOwnFormat || !after.dialect.isOwnFormat) return;
  for (const path of FIXED[after.platform]) {
    const blocks = path.split(".");
    const key = blocks.pop() ?? "";
    update.fixed("this field", ({ native }) =>
      blocks.reduce((block, one) => block.block(one), native).text(key, DEFAULTS[path]),
    );
  }
  if (after.platform === "vmware") {
    update.fixed("Seesaw's master IP", ({ loadBalancer }) => loadBalancer.seesaw.vip);
    if (usesMode(before.loadBalancer, "Seesaw") && usesMode(after.loadBalancer, "Seesaw"))
      update.fixed("Seesaw's vrid", ({ native }) => native.at("loadBalancer.seesaw").integer("vrid"));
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

/** A bmctl node keeps its address for cluster traffic. */
export function checkSecondAddresses(before: Model, after: Model, report: Report): void {
  if (after.platform === "vmware" || !before.dialect.isOwnFormat || !after.dialect.isOwnFormat) return;
  const old = secondAddressesOf(before);
  for (const [node, current] of secondAddressesOf(after)) {
    const was = node === undefined ? undefined : old.get(node);
    const change = was && changeOf(was, current);
    if (change) report(current, `a node's address for cluster traffic cannot change ${change}`, { was: [was] });
  }
}

function secondAddressesOf({ nodeGroups }: Model): Map<string | undefined, Field<string>> {
  return new Map(
    nodeGroups.flatMap(
      ({ block }) =>
        block.blocks("nodeConfigs", (node) => [node.text("nodeIp").known, node.text("k8sIp")] as const).known,
    ),
  );
}
