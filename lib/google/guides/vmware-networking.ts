import { parseCidr, parseIp, parseNetmask, subnetOf } from "../../net/ip-range";
import type { Condition, Facts, Path } from "../condition";
import { CURRENT, NO_STATED_FAILURE } from "../fields/row";
import { isEncrypted } from "../known-issues/encryption-conditions";
import { A_PREPARATION } from "../operations/row";
import { docs, pages } from "../sources";
import { differ, same, type Requirement } from "./row";

const WITHOUT_INGRESS = docs.vmware("how-to/disable-bundled-ingress");
const MANUAL = docs.vmware("how-to/manual-load-balance");
const STORAGE_POLICY = docs.vmware("how-to/migrate-datastore-spbm");
const USER_MIGRATION = docs.vmware("how-to/migrate-user-cluster-recommended-features");

const CONTROL_PLANE_VIP = "loadBalancer.vipConfig.controlPlaneVip";
const INGRESS_VIP = "loadBalancer.vipConfig.ingressVip";
const PORTS = "loadBalancer.manualLbConfig";
const INGRESS_PORTS = [`${PORTS}.ingressHttpNodePort`, `${PORTS}.ingressHttpsNodePort`] as const;
const NODES = "networkConfig.staticIpConfig.ipBlocks";
const USER_CONTROL_PLANE = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";
const ADMIN_CONTROL_PLANE = "networkConfig.haControlPlaneConfig.controlPlaneIpBlock";
const CONTROL_PLANE_POLICY = "controlPlaneNode.vsphereConfig.storagePolicyName";
const POOL_POLICY = "config.vsphereConfig.storagePolicyName";

const SECOND_SUBNET = "one VLAN may carry several subnets";
const DHCP_WITH_F5 = "Google's guide to a manual F5 allows for DHCP";

const isOnDhcp: Condition = (it) => it.is("networkConfig.dhcpIpConfig.enabled", true);
const isKubeception: Condition = (it) => it.is("enableControlPlaneV2", false);
const gains = (it: Facts, path: Path): boolean | undefined => it.was?.lacks(path) && it.has(path);
/** A port that is written as 0 has no value. */
const lacksPort = (it: Facts, path: Path): boolean | undefined =>
  it.lacks(path) || (it.has(path) && it.valueAt(path) === undefined);

/** Some of Google's examples put the gateway in another subnet than the nodes, so an address has to miss both. */
function isOutside(
  address: unknown,
  of: Facts,
  block: `${typeof NODES}[]` | typeof USER_CONTROL_PLANE | typeof ADMIN_CONTROL_PLANE,
): boolean {
  const ip = typeof address === "string" ? parseIp(address) : undefined;
  const prefix = ip && parseNetmask(String(of.valueAt(`${block}.netmask`)));
  if (!ip || prefix === undefined) return false;
  return [of.valueAt(`${block}.gateway`), of.valueAt(`${block}.ips[].ip`)].every((text) => {
    const member = parseIp(String(text)) ?? parseCidr(String(text));
    return member !== undefined && !subnetOf(member, prefix).contains(ip);
  });
}

/** Only the first of several blocks can be read, so a cluster with more is not judged. */
const isOutsideNodes = (address: unknown, of: Facts): boolean | undefined =>
  of.valueAt(NODES) === 1 && isOutside(address, of, `${NODES}[]`);

const loadBalancers: Requirement[] = [
  {
    id: "ingress-vip-without-ingress",
    kinds: ["user"],
    when: (it) => it.isFile && it.is("disableBundledIngress", true) && it.has(INGRESS_VIP),
    at: INGRESS_VIP,
    fault: "bundled ingress is off, and the ingress VIP is still set",
    fix: "Remove the ingress VIP.",
    doubt: NO_STATED_FAILURE,
    source: WITHOUT_INGRESS,
  },
  {
    id: "ingress-ports-without-ingress",
    kinds: ["user"],
    when: INGRESS_PORTS.map(
      (port) => (it) =>
        it.isFile && it.exceeds(port, 0) && it.is("disableBundledIngress", true) && it.balancer === "manual",
    ),
    fault: "bundled ingress is off, and a node port is still set for it",
    fix: "Remove both of the ingress's node ports.",
    doubt: NO_STATED_FAILURE,
    source: WITHOUT_INGRESS,
  },
  {
    id: "ingress-vip-subnet",
    kinds: ["user"],
    when: [
      (it) =>
        it.balancer === "MetalLB" &&
        isOutsideNodes(it.valueAt(INGRESS_VIP), it) &&
        (it.lacks(USER_CONTROL_PLANE) || isOutside(it.valueAt(INGRESS_VIP), it, USER_CONTROL_PLANE)) &&
        it.isNot("disableBundledIngress", true),
      (it) =>
        it.balancer === "MetalLB" &&
        isOnDhcp(it) &&
        isOutside(it.valueAt(INGRESS_VIP), it, USER_CONTROL_PLANE) &&
        it.isNot("disableBundledIngress", true),
    ],
    at: INGRESS_VIP,
    fault: "the ingress VIP is outside the subnet of the nodes, from which MetalLB announces it",
    fix: "Choose the VIP and its address pool in the nodes' subnet.",
    doubt: SECOND_SUBNET,
    source: pages.vmwareMetalLb,
  },
  {
    id: "kubeception-vip-subnet",
    kinds: ["user"],
    withAdmin: [
      (it, admin) =>
        isKubeception(it) &&
        (admin.balancer === "MetalLB" || admin.balancer === "Seesaw") &&
        isOutsideNodes(it.valueAt(CONTROL_PLANE_VIP), admin),
      (it, admin) =>
        isKubeception(it) &&
        admin.balancer === "MetalLB" &&
        isOnDhcp(admin) &&
        isOutside(it.valueAt(CONTROL_PLANE_VIP), admin, ADMIN_CONTROL_PLANE),
    ],
    at: CONTROL_PLANE_VIP,
    fault: "under kubeception the admin cluster announces the control plane VIP, and this one is outside its subnet",
    fix: "Choose a free address in the subnet of the admin cluster's nodes.",
    doubt: SECOND_SUBNET,
    source: docs.vmware("how-to/plan-ip-addresses-kubeception"),
  },
  {
    id: "shared-f5-partition",
    kinds: ["user"],
    withAdmin: (it, admin) =>
      it.balancer === "F5" &&
      admin.balancer === "F5" &&
      same(it.valueAt("loadBalancer.f5Config.partition"), admin.valueAt("loadBalancer.f5Config.partition")) &&
      same(it.valueAt("loadBalancer.f5Config.address"), admin.valueAt("loadBalancer.f5Config.address")),
    fault: "the cluster has the same F5 partition as its admin cluster",
    fix: "Give each cluster a partition of its own.",
    doubt: "Google says so in its guide to a manual F5",
    source: docs.vmware("how-to/f5-big-ip-manual"),
  },
  {
    id: "single-admin-node-port",
    kinds: ["admin"],
    when: (it) =>
      it.isFile &&
      it.balancer === "manual" &&
      it.controlPlaneNodes === 1 &&
      it.isOn("<1.32.0") &&
      lacksPort(it, `${PORTS}.controlPlaneNodePort`),
    at: `${PORTS}.controlPlaneNodePort`,
    fault: "a manual load balancer reaches a single control plane node by a node port, and none is set",
    fix: "Set controlPlaneNodePort to a free port from 30000 to 32767.",
    doubt: NO_STATED_FAILURE,
    source: MANUAL,
  },
  {
    id: "add-ons-node-port",
    kinds: ["admin"],
    when: (it) =>
      it.isFile &&
      it.balancer === "manual" &&
      it.has("loadBalancer.vipConfig.addonsVip") &&
      it.isOn("<1.16.0") &&
      lacksPort(it, `${PORTS}.addonsNodePort`),
    fault: "before 1.16 a manual load balancer forwards the add-ons VIP to a node port, and none is set",
    fix: "Set addonsNodePort to a free port from 30000 to 32767.",
    doubt: NO_STATED_FAILURE,
    source: MANUAL,
  },
  {
    id: "node-port-of-admin",
    kinds: ["user"],
    withAdmin: ([`${PORTS}.controlPlaneNodePort`, `${PORTS}.konnectivityServerNodePort`] as const).map(
      (port) => (it, admin) =>
        it.exceeds(port, 0) &&
        isKubeception(it) &&
        it.balancer === "manual" &&
        admin.balancer === "manual" &&
        admin.controlPlaneNodes === 1 &&
        same(it.valueAt(port), admin.valueAt(`${PORTS}.controlPlaneNodePort`)),
    ),
    fault: "under kubeception this port opens on the admin cluster's nodes, whose own API server has it",
    fix: "Choose another node port.",
    doubt: NO_STATED_FAILURE,
    source: MANUAL,
  },
  {
    id: "single-admin-manual-dhcp",
    kinds: ["admin"],
    when: (it) => it.balancer === "manual" && it.controlPlaneNodes === 1 && it.isOn("<1.32.0") && isOnDhcp(it),
    fault: "the nodes use DHCP, but a manual load balancer needs fixed addresses to forward to",
    fix: "Give the nodes static addresses, or use MetalLB.",
    doubt: DHCP_WITH_F5,
    source: MANUAL,
  },
  {
    id: "kubeception-manual-dhcp",
    kinds: ["admin"],
    withUser: (it, user) =>
      it.balancer === "manual" && it.controlPlaneNodes === 3 && isOnDhcp(it) && isKubeception(user),
    fault: "the control plane nodes of a kubeception cluster would use DHCP behind a manual load balancer",
    fix: "Give the admin cluster static addresses for them, or give the user cluster Controlplane V2.",
    doubt: DHCP_WITH_F5,
    source: MANUAL,
  },
];

const lacksBlockFile: Condition = (it) =>
  it.is("network.ipMode.type", "static") &&
  it.lacks("network.ipMode.ipBlockFilePath") &&
  it.lacks("infraConfigFilePath") &&
  it.isOn(CURRENT);

const nodeAddresses: Requirement[] = [
  {
    id: "single-admin-block-file",
    kinds: ["admin"],
    when: (it) => lacksBlockFile(it) && it.controlPlaneNodes === 1 && it.isOn("<1.32.0"),
    fault:
      "an admin cluster that is not highly available takes its static addresses from an IP block file, and has none",
    fix: "Set network.ipMode.ipBlockFilePath.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("how-to/ip-block-file"),
  },
  {
    id: "kubeception-block-file",
    kinds: ["admin"],
    withUser: (it, user) => lacksBlockFile(it) && it.controlPlaneNodes === 3 && isKubeception(user),
    fault:
      "the admin cluster has static addresses, and no IP block file for the control plane of a kubeception cluster",
    fix: "List an address for each such node and a spare in a file, and set network.ipMode.ipBlockFilePath.",
    source: docs.vmware("how-to/manage-node-ip-addresses"),
  },
];

const migrations: Requirement[] = [
  {
    id: "f5-migration-admin-dhcp",
    kinds: ["user"],
    withAdmin: (it, admin) =>
      admin.balancer === "F5" && isKubeception(it) && it.isOn("1.29") && it.makes("f5-to-manual") && isOnDhcp(admin),
    at: "loadBalancer",
    fault: "on 1.29 a cluster cannot migrate from integrated F5 while its admin cluster's nodes use DHCP",
    fix: "Keep integrated F5 for now, and plan the migration for 1.30.",
    source: docs.vmware("how-to/migrate-f5-manual"),
  },
  {
    id: "seesaw-migration-too-early",
    onChange: (it, was) => was.balancer === "Seesaw" && it.balancer === "MetalLB" && it.isOn("<1.16.0"),
    at: "loadBalancer",
    fault: "Google describes the migration from Seesaw to MetalLB only from 1.16",
    fix: "Upgrade first.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("how-to/migrate-seesaw-metallb"),
  },
  {
    id: "balancer-with-dataplane",
    kinds: ["user"],
    // With Controlplane V2 in the same step, `upgrade-path` asks for the same order.
    onChange: (it, was) =>
      differ(was.balancer, it.balancer) &&
      it.makes("dataplane-v2") &&
      (it.makes("f5-to-manual") || it.makes("seesaw-to-metallb")) &&
      it.isOn(">=1.30.0") &&
      it.keeps("enableControlPlaneV2"),
    at: "loadBalancer",
    fault: "this update migrates the load balancer, and to Dataplane V2 as well",
    fix: "Migrate to Dataplane V2 first, in an update of its own.",
    doubt: A_PREPARATION,
    source: USER_MIGRATION,
  },
  {
    id: "decryption-with-migration",
    kinds: ["user"],
    // Before 1.31 the same fault is a known failure.
    onChange: (it, was) =>
      it.is("secretsEncryption.generatedKey.disabled", true) &&
      isEncrypted(was) &&
      it.makes("controlplane-v2") &&
      it.isOn(">=1.31.0"),
    at: "enableControlPlaneV2",
    fault: "this update turns encryption off and migrates to Controlplane V2, so the Secrets are not yet decrypted",
    fix: "Turn the encryption off and decrypt the Secrets in a change of its own first.",
    doubt: A_PREPARATION,
    source: USER_MIGRATION,
  },
  {
    id: "ingress-ports-in-migration",
    kinds: ["user"],
    onChange: INGRESS_PORTS.map(
      (port) => (it, was) =>
        it.exceeds(port, 0) &&
        was.exceeds(port, 0) &&
        was.balancer === "manual" &&
        differ(it.valueAt(port), was.valueAt(port)) &&
        it.makes("controlplane-v2"),
    ),
    fault: "the migration to Controlplane V2 resets only the control plane's node ports, and this is the ingress's",
    fix: "Restore the previous value.",
    doubt: NO_STATED_FAILURE,
    source: USER_MIGRATION,
  },
  {
    id: "migrated-control-plane-subnet",
    kinds: ["user"],
    onChange: (it) => isOutsideNodes(it.valueAt(`${USER_CONTROL_PLANE}.ips[].ip`), it) && it.makes("controlplane-v2"),
    fault: "the new control plane is outside the workers' subnet, and has to share their VLAN",
    fix: "Choose its addresses and its VIP among the workers'.",
    doubt: SECOND_SUBNET,
    source: USER_MIGRATION,
  },
  {
    id: "migrated-admin-subnet",
    kinds: ["admin"],
    onChange: (it) => it.makes("ha-admin") && isOutsideNodes(it.valueAt(`${ADMIN_CONTROL_PLANE}.ips[].ip`), it),
    at: `${ADMIN_CONTROL_PLANE}.ips`,
    fault: "the new control plane is outside the subnet of the present nodes, and has to share their VLAN",
    fix: "Choose its addresses and its VIP among theirs.",
    doubt: SECOND_SUBNET,
    source: docs.vmware("how-to/migrate-admin-cluster-recommended-features"),
  },
  {
    id: "control-plane-left-on-datastore",
    kinds: ["user"],
    onChange: (it) => it.has("controlPlaneNode.vsphereConfig.datastore") && gains(it, "vcenter.storagePolicyName"),
    fault: "the cluster moves to a storage policy, and this datastore keeps its control plane behind",
    fix: "Remove masterNode.vsphere, or move the control plane by itself first.",
    doubt: A_PREPARATION,
    source: STORAGE_POLICY,
  },
  {
    id: "pool-left-on-datastore",
    kinds: ["user"],
    withPool: (it, pool) => pool.has("config.vsphereConfig.datastore") && gains(it, "vcenter.storagePolicyName"),
    fault: "the cluster moves to a storage policy, and this datastore keeps a pool behind",
    fix: "Remove the pool's datastore, or move the pool by itself first.",
    doubt: A_PREPARATION,
    source: STORAGE_POLICY,
  },
  {
    id: "pool-policy-with-control-plane",
    kinds: ["user"],
    withPool: (it, pool) => gains(pool, POOL_POLICY) && gains(it, CONTROL_PLANE_POLICY),
    fault: "this update moves both the control plane and a pool to a storage policy of their own",
    fix: "Move the control plane first, and the pools once that update is done.",
    doubt: A_PREPARATION,
    source: STORAGE_POLICY,
  },
  {
    id: "pool-leaves-policy",
    kinds: ["pool"],
    onChange: (it, was) => was.has(POOL_POLICY) && it.has("config.vsphereConfig.datastore") && it.lacks(POOL_POLICY),
    fault: "the pool moves from a storage policy to a datastore, and Google supports only the other way",
    fix: "Keep the policy, or add a new pool on the datastore.",
    doubt: "the reference does not fix a pool's storage",
    source: STORAGE_POLICY,
  },
];

export const requirements: Requirement[] = [...loadBalancers, ...nodeAddresses, ...migrations];
