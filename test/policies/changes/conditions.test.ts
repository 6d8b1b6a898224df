import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { bgp, blocks, F5, passes, update, VMWARE_MANUAL, warns } from "../builders";

// What may change only under a condition, and what only the gkectl and bmctl pages forbid.

const [ADMIN, USER, POOL, METAL] = [
  "vmwareAdminCluster",
  "vmwareCluster",
  "vmwareNodePool",
  "bareMetalCluster",
] as const;
const V2 = "enableControlPlaneV2";
const RESIZING = { "controlPlaneNode.autoResizeConfig.enabled": true };
const SCALING = { nodePoolAutoscaling: { minReplicas: 1, maxReplicas: 9 } };
const HOSTNAME = "networkConfig.staticIpConfig.ipBlocks.0.ips.0.hostname";
const on = (onPremVersion: string, changes: Props = {}) => ({ onPremVersion, ...changes });
const edit = (kind: SampleName, path: string, from: unknown, to: unknown, both: Props = {}) =>
  update(kind, { ...both, [path]: from }, { ...both, [path]: to });
const shown = (path: string) => path.replace(/\.(\d+)/g, "[$1]");

type Edit = [kind: SampleName, path: string, from: unknown, to: unknown, both?: Props];
const OF_GKECTL: Edit[] = [
  [USER, "controlPlaneNode.cpus", 4, 8, RESIZING],
  [USER, "controlPlaneNode.memory", 8192, 16384, RESIZING],
  [USER, HOSTNAME, "a", "b"],
  [USER, "vcenter.storagePolicyName", "gold", "silver"],
  [ADMIN, "loadBalancer.f5Config.address", "10.20.0.5", "10.20.0.6", F5],
  [ADMIN, "loadBalancer.f5Config.partition", "a", "b", F5],
  [ADMIN, "vcenter.address", "a.example.com", "b.example.com"],
  [POOL, "config.replicas", 3, 4, SCALING],
];
const OF_BMCTL: Edit[] = [
  [METAL, "loadBalancer.portConfig.controlPlaneLoadBalancerPort", 443, 8443],
  [METAL, "networkConfig.multipleNetworkInterfacesConfig.enabled", false, true],
  [METAL, "storage.lvpNodeMountsConfig.path", "/a", "/b"],
  [METAL, "storage.lvpNodeMountsConfig.storageClass", "a", "b"],
  [METAL, "storage.lvpShareConfig.lvpConfig.path", "/a", "/b"],
  [METAL, "storage.lvpShareConfig.lvpConfig.storageClass", "a", "b"],
  [METAL, "storage.lvpShareConfig.sharedPathPvCount", 5, 6],
  [METAL, "proxy.noProxies", ["a"], ["b"]],
  [METAL, "osEnvironmentConfig.packageRepoExcluded", false, true],
];
const changes = (edits: Edit[], outcome: typeof warns, message: string) =>
  edits.map((one) => outcome(`a new ${one[1]} on a ${one[0]}`, edit(...one), shown(one[1]), message));

testRule(
  "immutable-fields",
  {
    valid: [
      ...[...OF_GKECTL, ...OF_BMCTL].map(([kind, path, from, , both]) =>
        passes(`the same ${path} on a ${kind}`, edit(kind, path, from, from, both)),
      ),
      passes("a migration to Controlplane V2 on 1.29", edit(USER, V2, false, true, on("1.29.0"))),
      passes("leaving integrated F5 on 1.29", update(USER, on("1.29.0", F5), on("1.29.0", VMWARE_MANUAL))),
      passes("more CPUs without automatic resizing", edit(USER, "controlPlaneNode.cpus", 4, 8)),
      passes("more CPUs as automatic resizing ends", update(USER, RESIZING, { "controlPlaneNode.cpus": 8 })),
      passes("more CPUs as it begins", update(USER, {}, { ...RESIZING, "controlPlaneNode.cpus": 8 })),
      passes("more replicas without autoscaling", edit(POOL, "config.replicas", 3, 4)),
      passes("more replicas as autoscaling ends", update(POOL, SCALING, { "config.replicas": 4 })),
    ],
    invalid: [
      ...changes(OF_GKECTL, warns, "only the gkectl reference says so"),
      ...changes(OF_BMCTL, blocks, "cannot change from"),
      blocks(
        "a migration to Controlplane V2 on 1.28",
        edit(USER, V2, false, true, on("1.28.900")),
        V2,
        "exists from 1.29",
      ),
      warns(
        "leaving integrated F5 on 1.28",
        update(USER, on("1.28.900", F5), on("1.28.900", VMWARE_MANUAL)),
        "loadBalancer",
        "exists from 1.29",
      ),
      blocks("a move from MetalLB to BGP", update(METAL, {}, bgp()), "loadBalancer", "from MetalLB to BGP"),
    ],
  },
  it,
);

const upgrade = (kind: SampleName, from: string, to: string, before: Props, after = before) => {
  const key = kind === METAL ? "bareMetalVersion" : "onPremVersion";
  return update(kind, { ...before, [key]: from }, { ...after, [key]: to });
};
const ADVANCED = { enableAdvancedCluster: true };
const draining = (range: string) => ({ "maintenanceConfig.maintenanceAddressCidrBlocks": [range] });

testRule(
  "upgrade-path",
  {
    valid: [
      passes("a pool's new display name by itself", edit(POOL, "displayName", "a", "b", on("1.35.0"))),
      passes("a pool's upgrade under the same display name", upgrade(POOL, "1.34.0", "1.35.0", { displayName: "a" })),
      passes("a patch of an advanced cluster on 1.31", upgrade(USER, "1.31.0", "1.31.100", ADVANCED)),
      passes(
        "an upgrade while a worker is in maintenance",
        upgrade(METAL, "1.34.0", "1.35.0", draining("10.30.2.21/32")),
      ),
      passes("maintenance without an upgrade", upgrade(METAL, "1.35.0", "1.35.0", draining("10.30.2.11/32"))),
    ],
    invalid: [
      blocks(
        "a pool's upgrade with a new display name",
        upgrade(POOL, "1.34.0", "1.35.0", { displayName: "a" }, { displayName: "b" }),
        "onPremVersion",
        "changes displayName in the same update",
      ),
      warns(
        "an advanced cluster that leaves 1.31",
        upgrade(USER, "1.31.0", "1.32.0", ADVANCED),
        "onPremVersion",
        "created advanced on 1.31",
      ),
      warns(
        "an upgrade while a control plane node is in maintenance",
        upgrade(METAL, "1.34.0", "1.35.0", draining("10.30.2.11/32")),
        "bareMetalVersion",
        "during maintenance",
      ),
    ],
  },
  it,
);
