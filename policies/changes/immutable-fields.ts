import { docs, pages } from "../../lib/google/sources";
import type { Model } from "../../lib/model/read";
import { nameDifferentResources } from "../../lib/model/reference";
import { fateOf } from "../../lib/model/resource";
import { defineRule, type Report } from "../../lib/rule/rule";
import { ModelFacts } from "../../lib/changes/facts";
import { checkFixedFields } from "./fixed-fields";
import { checkFileFields, checkSecondAddresses } from "./fixed-in-files";
import { checkBareMetalCluster } from "./fixed-on-bare-metal";
import { checkVmwareCluster, checkVmwarePool } from "./fixed-on-vmware";
import { checkOperations, mayChangeIn } from "./operations";

export default defineRule({
  id: "immutable-fields",
  summary: "An update changes no field that is fixed at creation.",
  finds: [
    "A pool's cluster, and a user cluster's admin cluster or vCenter network, where the provider plans that as an update.",
    "On both platforms: pod and service ranges, VIPs and advanced networking. A bare metal user cluster's service range may widen.",
    "On VMware: the load balancer's kind and node ports, control plane replicas and addresses, the IP mode, DNS and NTP settings, vCenter placement and VM tracking; on an admin cluster also the vCenter network, the proxy, the registry and the control plane's size.",
    "On VMware: a removed static address or a changed gateway or netmask; a removed pool address from 1.32; Controlplane V2, Dataplane V2 or advanced mode turned off; a migration to Controlplane V2 before 1.29.",
    "On bare metal: pods per node, a removed or edited address pool, and an added or removed load balancer pool.",
    "What only the gkectl pages state, which blocks in a gkectl file and warns elsewhere: a hostname, the storage policy, and an admin cluster's vCenter address, F5 settings and removed proxy; Dataplane V2 turned on before 1.30; the control plane's size under automatic resizing; a pool's replicas under autoscaling; leaving integrated F5 before 1.29.",
    "On bare metal: the load balancer's mode and port, local storage, multiple network interfaces, the proxy's bypass list and the package repository.",
    "Every other field that Google's references call immutable, or mutable only during an upgrade.",
    "In a bmctl or gkectl file: the cluster's type, profile, namespace, flat mode and ClusterCIDRConfig, a node's `k8sIP`, its projects and regions, Seesaw's settings and its topology domains. A migration that Google's tools make is no fault there.",
  ],
  why: "The providers plan these as ordinary updates, and the server refuses them during apply. If Google documents a migration, make it with its own tools and then refresh. A field that is left out counts as its default, unless the server chooses its value.",
  fix: "Restore the previous value, or create a new cluster.",
  level: "mandatory",
  severity: "critical",
  basis: "platform",
  sources: [
    pages.vmwareUserConfig,
    pages.vmwareAdminConfig,
    docs.bareMetal("how-to/update-clusters"),
    pages.bmctlReference,
    docs.vmware("how-to/node-auto-resize"),
    docs.vmware("how-to/cluster-autoscaler"),
    pages.bareMetalLayer2,
    pages.bareMetalUserGuide,
    docs.api("vmwareClusters"),
  ],
  example: {
    before: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/16"] } },
    fails: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/17"] } },
    passes: { vmwareCluster: { description: "Storefront workloads" } },
  },

  change(after, before, { report, fleet }) {
    if (fateOf(after.resource) === "replaced") return;
    if (after.dialect.throughProvider) checkParent(before, after, report);
    checkSecondAddresses(before, after, report);
    const it = new ModelFacts(after, { before });
    const shared = { admin: fleet?.parentOf(after), report, mayChange: mayChangeIn(it) };
    checkFixedFields({ before, after, ...shared });
    checkOperations(it, "immutable-fields", report);
    if (after.kind === "pool" || before.kind === "pool") {
      if (after.kind === "pool" && before.kind === "pool") checkVmwarePool(before, after, report);
      return;
    }
    const update = { before, after, ...shared };
    checkFileFields(update);
    if (after.platform === "vmware") checkVmwareCluster(update);
    else checkBareMetalCluster(update);
  },
});

/** The providers replace most resources for this, but plan an update for a VMware pool and a google-native cluster. */
function checkParent(before: Model, after: Model, report: Report): void {
  const current = after.parent.known;
  const old = current && before.parent.known;
  if (!current || !old || !nameDifferentResources(old, current)) return;
  const what = after.kind === "pool" ? "a node pool's cluster" : "the admin cluster";
  report(after.parent, `${what} cannot change from ${before.parent} to ${after.parent}`, {
    fix: `Restore it, and declare a new ${after.kind === "pool" ? "pool" : "cluster"} there instead.`,
    was: [before.parent],
    doubtful: after.kind === "user" && after.resource.wiredParent && "its membership is not known yet",
  });
}
