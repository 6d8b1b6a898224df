import { guide } from "./guide";

const object = (kind: string, name: string, spec: object, metadata = {}) => ({
  kind,
  metadata: { name, ...metadata },
  spec,
});
const group = (name: string, ...hosts: number[]) =>
  object("NetworkGatewayGroup", name, { floatingIPs: hosts.map((host) => `10.30.2.${host}`) });
const peer = (name: string, labels = {}, more = {}) =>
  object("BGPPeer", name, { localASN: 64700, peerASN: 64701, peerIP: "10.30.2.1", sessions: 2, ...more }, { labels });
const config = (spec: object, name = "pods") => object("ClusterCIDRConfig", name, spec);
const range = (cidr: string, perNodeMaskSize = 24) => ({ cidr, perNodeMaskSize });

const ADVANCED = { "spec.clusterNetwork.advancedNetworking": true };
const PEERS = "spec.loadBalancer.bgpPeers";
const router = (host: number, more = {}) => ({ ip: `10.30.0.${host}`, asn: 64701, ...more });
const bgp = (beside: object[] = [group("default", 50, 51)], more = {}) => ({
  bmctlCluster: {
    ...ADVANCED,
    "spec.loadBalancer.type": "bgp",
    "spec.loadBalancer.localASN": 64700,
    [PEERS]: [router(1), router(2)],
    "spec.loadBalancer.vips": { controlPlaneVIP: "10.70.0.10", ingressVIP: "10.70.0.100" },
    "spec.loadBalancer.addressPools.0.addresses": ["10.70.0.100-10.70.0.119"],
    beside,
    ...more,
  },
});
const balancer = (peerSelector: object, name = "default") => object("BGPLoadBalancer", name, { peerSelector });
const GROUP = group("default", 50, 51);
const RACK = { rack: "a" };

guide("bare-metal how-to/lb-bundled-bgp", [
  { name: "the control plane's peers for Services too", ...bgp() },
  { name: "peers of their own, picked by a label", ...bgp([GROUP, balancer(RACK), peer("a", RACK), peer("b")]) },
  { name: "a selector without any BGPPeer", ...bgp([GROUP, balancer(RACK)]) },
  {
    name: "the server's own label",
    ...bgp([GROUP, balancer({ "cluster.baremetal.gke.io/default-peer": "true" }), peer("a")]),
  },
  {
    name: "a selector that picks no peer",
    ...bgp([GROUP, balancer(RACK), peer("a", { rack: "b" })]),
    gets: ["blocks companions"],
  },
  {
    name: "groups that peers pick by name",
    ...bgp([group("a", 50), group("b", 51), peer("a", {}, { selectors: { gatewayRefs: ["a", "b"] } })]),
  },
  {
    name: "a peer that names no group",
    ...bgp([GROUP, peer("a", {}, { selectors: { gatewayRefs: ["b"] } })]),
    gets: ["warns companions"],
  },
  {
    name: "a peer with another local ASN",
    ...bgp([GROUP, peer("a", {}, { localASN: 64702 })]),
    gets: ["warns companions"],
  },
  { name: "a lone group that is not named default", ...bgp([group("main", 50, 51)]), gets: ["warns references"] },
  { name: "a further group", ...bgp([GROUP, group("rack-b", 52)]) },
  { name: "two groups of one name", ...bgp([GROUP, group("default", 52)]), gets: ["blocks companions"] },
  {
    name: "two peers of one name",
    ...bgp([GROUP, peer("a"), peer("a", {}, { peerIP: "10.30.2.2" })]),
    gets: ["blocks companions"],
  },
  { name: "no group in a whole file", ...bgp([peer("a")]), gets: ["blocks bgp-peers"] },
  { name: "no group beside a lone Cluster", ...bgp([]), gets: ["warns bgp-peers"] },
  { name: "an empty further group", ...bgp([GROUP, group("rack-b")]), gets: ["blocks companions"] },
  { name: "a BGPLoadBalancer under layer 2", bmctlCluster: { beside: [balancer(RACK)] }, gets: ["warns companions"] },
  { name: "a peer is added", before: bgp(), ...bgp(undefined, { [PEERS]: [router(1), router(2), router(3)] }) },
  {
    name: "a peer is removed",
    before: bgp(undefined, { [PEERS]: [router(1), router(2), router(3)] }),
    ...bgp(undefined, { [PEERS]: [router(2), router(3)] }),
  },
  {
    name: "a peer is updated",
    before: bgp(),
    ...bgp(undefined, { [PEERS]: [router(1), router(4, { asn: 64705, controlPlaneNodes: ["10.30.2.11"] })] }),
  },
  { name: "the floating IPs are edited", before: bgp(), ...bgp([group("default", 52, 53)]) },
  {
    name: "an IPv6 control plane VIP",
    ...bgp(undefined, { "spec.loadBalancer.vips.controlPlaneVIP": "fd70::10" }),
    gets: ["blocks bgp-peers"],
  },
  {
    name: "a VIP among the nodes",
    ...bgp(undefined, { "spec.loadBalancer.vips.controlPlaneVIP": "10.30.2.10" }),
    gets: ["warns vip-placement"],
  },
]);

const egress = (...beside: object[]) => ({ bmctlCluster: { ...ADVANCED, beside } });

guide("bare-metal how-to/egress-nat", [
  { name: "a group with any name", ...egress(group("egress", 50, 51)) },
  {
    name: "a group for each policy",
    ...egress(GROUP, { ...group("billing", 52), metadata: { name: "billing", namespace: "kube-system" } }),
  },
  { name: "a floating IP in two groups", ...egress(GROUP, group("billing", 51)), gets: ["blocks address-unique"] },
  {
    name: "an IPv6 floating IP",
    ...egress(object("NetworkGatewayGroup", "default", { floatingIPs: ["fd70::5"] })),
    gets: ["blocks companions"],
  },
  { name: "no advanced networking", bmctlCluster: { beside: [GROUP] }, gets: ["warns companions"] },
]);

const FLAT = { "spec.clusterNetwork.flatIPv4": true };
const flat = (...beside: object[]) => ({ bmctlCluster: { ...FLAT, beside } });
const NEAR = config({ ipv4: range("10.30.64.0/18") });
const FAR = config({ ipv4: range("172.20.0.0/16") });
const pool = {
  kind: "NodePool",
  metadata: { name: "web" },
  spec: { clusterName: "metal-apps", nodes: [{ address: "10.30.2.21" }, { address: "10.30.2.22" }] },
};
const forPool = (name: string) =>
  config(
    { ipv4: range("10.30.128.0/18"), nodeSelector: { matchLabels: { "baremetal.cluster.gke.io/node-pool": name } } },
    "web",
  );

guide("bare-metal how-to/flat-network", [
  { name: "pods in the nodes' subnet", ...flat(NEAR) },
  { name: "pods in another network", ...flat(FAR), gets: ["warns pod-addressing"] },
  { name: "a range for one pool", ...flat(NEAR, forPool("web"), pool) },
  { name: "a range for the control plane", ...flat(NEAR, forPool("metal-apps"), pool) },
  { name: "a range for a pool that is not there", ...flat(NEAR, forPool("wbe"), pool), gets: ["blocks companions"] },
  { name: "the same with no pool in sight", ...flat(NEAR, forPool("web")), gets: ["warns companions"] },
  { name: "no range in a whole file", ...flat(pool), gets: ["blocks pod-addressing"] },
  { name: "no range beside a lone Cluster", ...flat(), gets: ["warns pod-addressing"] },
  { name: "a range is added", before: flat(NEAR, pool), ...flat(NEAR, forPool("web"), pool) },
]);

const mode = (more = {}) => object("FlatIPMode", "default", { enableBGPIPv4: true, peerSelector: RACK, ...more });
const announced = (...beside: object[]) => ({ bmctlCluster: { ...FLAT, ...ADVANCED, beside } });
const dual = (beside: object[], more = {}) => ({
  bmctlCluster: {
    "spec.clusterNetwork.services.cidrBlocks": ["10.96.0.0/20", "fd70::5:0/116"],
    "spec.loadBalancer.addressPools.0.addresses": ["10.30.2.100-10.30.2.119", "fd70::4:1-fd70::4:20"],
    beside,
    ...more,
  },
});
const both = (ipv6 = "fd70::1:0/112") => config({ ipv4: range("192.168.0.0/16"), ipv6: range(ipv6, 120) });
const A = peer("a", RACK);

guide("bare-metal how-to/flat-bgp-network", [
  { name: "IPv4", ...announced(FAR, GROUP, mode(), A) },
  {
    name: "IPv6 beside island IPv4",
    ...dual([both(), GROUP, mode({ enableBGPIPv4: false, enableBGPIPv6: true }), A], ADVANCED),
  },
  { name: "no peer", ...announced(FAR, GROUP, mode()), gets: ["blocks companions"] },
  { name: "no group", ...announced(FAR, mode(), A), gets: ["blocks companions"] },
  { name: "IPv4 in island mode", ...egress(GROUP, mode(), A), gets: ["blocks companions"] },
  {
    name: "IPv6 without dual stack",
    ...announced(FAR, GROUP, mode({ enableBGPIPv6: true }), A),
    gets: ["blocks companions"],
  },
  {
    name: "BGP is turned on later",
    before: announced(NEAR, GROUP),
    ...announced(NEAR, GROUP, mode(), A),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "a peer is added",
    before: announced(FAR, GROUP, mode(), A),
    ...announced(FAR, GROUP, mode(), A, peer("b", RACK)),
  },
]);

guide("bare-metal how-to/dual-stack-networking", [
  { name: "island IPv4 and flat IPv6", ...dual([both()]) },
  { name: "no IPv6 pod range", ...dual([config({ ipv4: range("192.168.0.0/16") })]), gets: ["blocks pod-addressing"] },
  { name: "an IPv6 pod range alone", bmctlCluster: { beside: [both()] }, gets: ["warns pod-addressing"] },
  { name: "an IPv4 range under ipv6", ...dual([both("172.20.0.0/16")]), gets: ["blocks pod-addressing"] },
  { name: "IPv6 pods over the services", ...dual([both("fd70::5:0/112")]), gets: ["blocks cidr-overlap"] },
  { name: "IPv6 pods over an address pool", ...dual([both("fd70::4:0/112")]), gets: ["blocks address-pools"] },
  {
    name: "it is turned on later",
    before: dual([], { "spec.clusterNetwork.services.cidrBlocks": ["10.96.0.0/20"] }),
    ...dual([both()]),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "it is turned off later",
    before: dual([both()]),
    bmctlCluster: { "spec.loadBalancer.addressPools.0.addresses": ["10.30.2.100-10.30.2.119", "fd70::4:1-fd70::4:20"] },
    gets: ["blocks immutable-fields"],
  },
]);

const sparse = (maxPodsPerNode: number) => ({
  ...pool,
  spec: { ...pool.spec, nodeConfigOverride: { podDensity: { maxPodsPerNode } } },
});
const slicing = (size: number) => ({
  ...forPool("web"),
  spec: { ...forPool("web").spec, ipv4: range("10.30.128.0/18", size) },
});
const SKIP = { "metadata.annotations": { "baremetal.cluster.gke.io/skip-pod-cidr-size-check": "true" } };

guide("bare-metal how-to/pod-density-override, with the config that selects the pool", [
  { name: "a small slice for a sparse pool", ...flat(NEAR, slicing(26), sparse(32)) },
  { name: "the same slice for an ordinary pool", ...flat(NEAR, slicing(26), pool), gets: ["blocks pod-addressing"] },
  {
    name: "a dense pool whose own slice is small",
    ...flat(NEAR, slicing(25), sparse(200)),
    gets: ["blocks pod-addressing"],
  },
  {
    name: "the same with the check skipped",
    bmctlCluster: { ...FLAT, ...SKIP, beside: [NEAR, slicing(25), sparse(200)] },
  },
]);
