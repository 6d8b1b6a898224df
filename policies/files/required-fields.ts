import type { Cluster } from "../../lib/model/cluster";
import { Field } from "../../lib/model/field";
import { GKECTL_BALANCERS } from "../../lib/model/cluster-file-shapes";
import { defineRule, type Details, type Report } from "../../lib/rule/rule";
import { bmctlSpec, checkOneOf, gkectlFields, isCurrent, masterOf } from "../shared/cluster-file-fields";
import { isNot } from "../shared/phrases";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "required-fields",
  summary: "A bmctl or gkectl file has the fields that its tool requires, each with one of its listed values.",
  finds: [
    "bmctl: a missing or unknown `type` or load balancer `mode`, or an unknown `profile` or load balancer `type`.",
    "bmctl: no `gkeConnect.projectID`, `clusterOperations.projectID` or `.location`, control plane port, or local storage.",
    "gkectl: a missing or unknown load balancer `kind`, an unknown IP mode, or static addresses on a user cluster without an IP block file. A `kind` in another case only warns.",
    "gkectl: a user cluster without a name or a node pool, or a pool without a name, `cpus`, `memoryMB` or `replicas`.",
    "gkectl, from 1.28: no `gkeConnect`; as a warning, no `stackdriver`, whose check can be skipped.",
    "gkectl: `multipleNetworkInterfaces` without `additionalNodeInterfaces`, or a static interface without an IP block file.",
  ],
  why: "No provider's schema stands between these files and Google's tools, which refuse them only on the admin workstation.",
  fix: "Set it as Google's reference describes.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { ownFormats: true },
  sources: [pages.bmctlReference, pages.vmwareUserConfig, pages.vmwareAdminConfig],
  example: {
    fails: { bmctlCluster: { "spec.type": "worker" } },
    passes: { bmctlCluster: { "spec.type": "standalone" } },
  },

  cluster(cluster, { report }) {
    if (!cluster.dialect.isOwnFormat) return;
    if (cluster.platform === "bare-metal") checkBmctl(cluster, report);
    else checkGkectl(cluster, report);
  },

  pool({ dialect, platform, name, cpus, memoryMb, replicas }, { report }) {
    if (!dialect.isOwnFormat) return;
    for (const field of platform === "vmware" ? [name, cpus, memoryMb, replicas] : [name]) checkGiven(field, report);
  },
});

function checkGiven(field: Field<unknown>, report: Report, details?: Details): void {
  if (field.absent || field.defaulted) report(field, "this field is required", details);
}

function checkBmctl(cluster: Cluster, report: Report): void {
  const { role, name, root, loadBalancer } = cluster;
  const spec = bmctlSpec(cluster);
  const [mode, operations] = [spec.block("loadBalancer").text("mode"), spec.block("clusterOperations")];
  if (role.malformed) report(role, isNot(role, "the cluster's type", "admin, user, hybrid or standalone"));
  checkOneOf(spec.text("profile"), ["default", "edge"], report);
  checkOneOf(mode, ["bundled", "manual"], report);
  checkOneOf(spec.block("loadBalancer").text("type"), ["layer2", "bgp"], report);
  checkOneOf(spec.at("controlPlane.loadBalancer").text("mode"), ["bundled", "manual"], report);
  const storage = root.block("storage");
  const volumes = storage.absent
    ? [storage]
    : [
        storage.block("lvpNodeMountsConfig").text("path"),
        storage.at("lvpShareConfig.lvpConfig").text("path"),
        storage.block("lvpNodeMountsConfig").text("storageClass"),
      ];
  for (const field of [
    name,
    mode,
    spec.block("gkeConnect").text("projectID"),
    operations.text("projectID"),
    operations.text("location"),
    loadBalancer.controlPlanePort,
    ...volumes,
  ])
    checkGiven(field, report);
}

function checkGkectl(cluster: Cluster, report: Report): void {
  const own = gkectlFields(cluster);
  const [kind, ipMode] = [own.block("loadBalancer").text("kind"), own.at("network.ipMode")];
  checkGiven(kind, report);
  const meant = GKECTL_BALANCERS.find((one) => one.toLowerCase() === kind.known?.toLowerCase());
  if (meant === undefined) checkOneOf(kind, GKECTL_BALANCERS, report);
  else if (meant !== kind.known)
    report(kind, `${kind} is spelt ${meant}`, { fix: `Use ${meant}.`, doubtful: "Google's own pages vary in case" });
  checkOneOf(ipMode.text("type"), ["dhcp", "static"], report);
  checkOneOf(masterOf(cluster).block("controlPlaneLoadBalancer").text("mode"), ["bundled", "manual"], report);
  if (isCurrent(cluster)) {
    checkGiven(own.block("gkeConnect").text("projectID"), report);
    checkGiven(own.block("stackdriver"), report, { doubtful: "gkectl can be told to skip this check" });
  }
  if (cluster.kind === "admin") return;

  checkGiven(cluster.name, report);
  if (ipMode.text("type").known === "static")
    checkGiven(ipMode.text("ipBlockFilePath"), report, {
      doubtful: !isCurrent(cluster) && "Google's own example for an older release has none",
    });
  const pools = own.blocks("nodePools", (pool) => pool);
  if (pools.length === 0) report(pools.field, "the cluster has no node pool", { fix: "Add one." });
  const interfaces = own.block("network").blocks("additionalNodeInterfaces", (one) => one);
  if (own.flag("multipleNetworkInterfaces").known && interfaces.length === 0)
    report(interfaces.field, "multipleNetworkInterfaces is on, and needs at least one of these", { fix: "List one." });
  for (const one of interfaces.known)
    if (one.text("type").known === "static") checkGiven(one.text("ipBlockFilePath"), report);
}
