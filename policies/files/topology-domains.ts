import { docs, pages } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import { label } from "../../lib/model/naming";
import { defineRule, type Report } from "../../lib/rule/rule";
import type { Props } from "../../lib/util/objects";
import { list } from "../../lib/util/words";
import { gkectlFields, masterOf } from "../shared/cluster-file-fields";

const inDomains = (...topologyDomains: string[]): Props => ({
  "loadBalancer.kind": "ManualLB",
  "storage.vSphereCSIDisabled": true,
  "antiAffinityGroups.enabled": false,
  "network.hostConfig": undefined,
  "network.controlPlaneIPBlock": undefined,
  "masterNode.topologyDomains": topologyDomains,
});

export default defineRule({
  id: "topology-domains",
  summary: "A gkectl cluster with topology domains has the settings that they need.",
  finds: [
    "Advanced mode off, a load balancer other than `ManualLB`, or multiple network interfaces.",
    "A user cluster with domains under an admin cluster without them, or the other way round.",
    "More than one domain for a pool. For a control plane, anything but one or, from 1.32, three different ones.",
    "As warnings: the vSphere CSI driver or anti-affinity left on, and `vCenter`, `hostConfig`, a network name, a control plane IP block or prepared secrets beside the domains.",
  ],
  why: "The domains bring their own vCenter and network settings, in an infrastructure file that this pack does not open, since it holds a password.",
  fix: "Set it as Google's guide to topology domains describes.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware", ownFormats: true },
  sources: [
    pages.vmwareUserConfig,
    pages.vmwareAdminConfig,
    docs.vmware("how-to/create-user-cluster-topology-domains"),
  ],
  example: { fails: { gkectlCluster: inDomains("a", "b") }, passes: { gkectlCluster: inDomains("a", "b", "c") } },

  cluster(cluster, { report }) {
    if (!cluster.hasTopologyDomains) return;
    const { root, kind, advanced, version, loadBalancer, network, antiAffinityDisabled } = cluster;
    const own = gkectlFields(cluster);
    if (advanced.known === false || (advanced.absent && version.known?.before(cluster.dialect.advancedFrom)))
      report(advanced, "topology domains need advanced mode", { fix: "Set it to true." });
    for (const mode of loadBalancer.modes.entries)
      if (mode.known !== undefined && mode.known !== "manual")
        report(mode, `topology domains need a manual load balancer, not ${mode.known}`, { fix: "Use ManualLB." });
    const interfaces = own.flag("multipleNetworkInterfaces");
    if (interfaces.known)
      report(interfaces, "topology domains exclude multiple network interfaces", { fix: "Turn them off." });
    checkControlPlane(cluster, report);
    // Without a control plane IP block either, the missing addresses are a finding of control-plane-replicas.
    const blockFile = own.at("network.ipMode").text("ipBlockFilePath");
    if (kind === "user" && network.dhcp.known && blockFile.absent && own.at("network.controlPlaneIPBlock").present)
      report(
        blockFile,
        "with topology domains the control plane's addresses are in the IP block file, under DHCP too",
        { fix: "Name that file." },
      );

    const csiDisabled = root
      .when(kind === "user")
      .block("storage")
      .flag("vsphereCsiDisabled", false);
    if (csiDisabled.known === false)
      report(csiDisabled, "topology domains need the vSphere CSI driver to be disabled", {
        fix: "Set it to true.",
        doubtful: "Google's own example leaves it on",
      });
    const doubtful = "Google states no failure";
    if (antiAffinityDisabled.known === false)
      report(antiAffinityDisabled, "topology domains need anti-affinity off", {
        fix: "Set it to false.",
        doubtful: antiAffinityDisabled.defaulted && "it is on only by default",
      });
    for (const field of [
      root.block("vcenter"),
      own.at("network.hostConfig"),
      network.vcenterNetwork,
      own.at("network.controlPlaneIPBlock"),
      own.block("preparedSecrets"),
    ])
      if (field.known !== undefined)
        report(field, "with topology domains this is set elsewhere", { fix: "Remove it.", doubtful });
  },

  userOf(user, admin, { report }) {
    if (!admin.dialect.isOwnFormat) return;
    const file = gkectlFields(admin).text("infraConfigFilePath");
    if (user.hasTopologyDomains && file.absent)
      report(user.root, `topology domains need an infrastructure file, and ${label(admin)} names none`, {
        related: [file],
        aspect: "admin",
      });
    else if (file.known && !user.hasTopologyDomains)
      report(
        user.root,
        `${label(admin)} has topology domains, so this cluster needs a manual load balancer and its control plane addresses in the IP block file`,
        { related: [file], aspect: "admin" },
      );
  },

  pool(pool, { report }) {
    const { field, entries } = gkectlFields(pool).texts("topologyDomains");
    if (entries.length > 1)
      report(field, `the pool has ${entries.length} topology domains, and may have 1`, {
        fix: "Make a pool for each.",
        related: entries,
      });
  },
});

function checkControlPlane(cluster: Cluster, report: Report): void {
  const domains = masterOf(cluster).texts("topologyDomains");
  const names = domains.all;
  const second = cluster.native.flag("hasTwoControlPlaneBlocks");
  if (second.known && names?.length === 1)
    report(second, "a control plane in one domain has its addresses in one block, and this is a second", {
      fix: "Move them into one block.",
      related: [domains.field],
    });
  if (!names || names.length < 2) return;
  if (names.length !== 3 || new Set(names).size !== 3)
    report(domains.field, `a control plane has one domain or three different ones, not ${list(domains.entries)}`);
  else if (cluster.version.known?.before("1.32"))
    report(
      domains.field,
      `a control plane spans three domains from 1.32, and the cluster is on ${cluster.version.known}`,
    );
}
