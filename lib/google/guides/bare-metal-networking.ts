import type { Facts } from "../condition";
import { NO_STATED_FAILURE } from "../fields/row";
import { docs, pages } from "../sources";
import { same, type Requirement } from "./row";

const PORT = "loadBalancer.portConfig.controlPlaneLoadBalancerPort";

const ETCD_PORTS = [2379, 2380, 2381, 2382, 2383, 2384];

/** An admin cluster that names no load balancer has the bundled one. */
const isBundled = (it: Facts): boolean | undefined =>
  it.balancer === "MetalLB" ||
  it.balancer === "BGP" ||
  (it.role === "admin" && it.throughProvider && it.isNot("loadBalancer.manualLbConfig.enabled", true));

const balancesOnControlPlane = (it: Facts): boolean | undefined =>
  isBundled(it) && (it.balancerNodes === 0 || it.is("spec.controlPlane.loadBalancer.mode", "bundled"));

export const requirements: Requirement[] = [
  {
    id: "control-plane-port-taken",
    when: [
      (it) => it.is(PORT, 22, 4240, 10250, 10256) && isBundled(it),
      (it) => it.is(PORT, 11000, 11001) && isBundled(it) && it.isOn(">=1.29.0"),
      (it) => it.is(PORT, 8443) && isBundled(it) && it.isOn("1.28"),
      (it) => it.is(PORT, 7946) && it.balancer === "MetalLB" && it.lacks("spec.controlPlane.loadBalancer.mode"),
      (it) => it.is(PORT, 6444, 9100, 9977, 14443, ...ETCD_PORTS) && balancesOnControlPlane(it),
      (it) => it.is(PORT, 10257, 10259) && balancesOnControlPlane(it) && it.isOn(">=1.28.0"),
      (it) => it.is(PORT, 11002) && balancesOnControlPlane(it) && it.isOn(">=1.29.0"),
    ],
    fault: "the control plane port is one that the platform itself uses on the nodes that run the load balancer",
    fix: "Choose a free port, such as 443, before the cluster is created.",
    doubt: NO_STATED_FAILURE,
    at: PORT,
    source: pages.bareMetalNetwork,
  },
  {
    id: "balancer-pool-after-mode",
    kinds: ["user"],
    onChange: (it, was) => was.is("spec.controlPlane.loadBalancer.mode", "bundled") && it.makes("add-balancer-pool"),
    fault: "a load balancer pool is added to a cluster whose control plane already has a load balancer mode",
    fix: "Ask Google's support first, or create the cluster anew with the pool.",
    doubt: "the guide describes this update only for a cluster that has neither",
    at: "spec.loadBalancer.nodePoolSpec",
    source: pages.bareMetalLayer2,
  },
  {
    id: "manual-shared-vip",
    kinds: ["user"],
    when: (it) =>
      it.balancer === "manual" &&
      same(it.valueAt("loadBalancer.vipConfig.ingressVip"), it.valueAt("loadBalancer.vipConfig.controlPlaneVip")) &&
      it.is(PORT, 80, 443) &&
      it.isNot("disableBundledIngress", true),
    fault: "the ingress VIP is the control plane VIP, and both are served on one port",
    fix: "Give the ingress a VIP of its own.",
    doubt: "the guide asks for a second VIP, and states no refusal",
    source: docs.bareMetal("installing/manual-lb"),
  },
  {
    id: "oidc-behind-proxy",
    // The fields of one provider can be told from another's only where there is a single one.
    when: (it) =>
      it.has("spec.authentication[].oidc.issuerURL") &&
      it.has("proxy.uri") &&
      it.valueAt("spec.authentication") === 1 &&
      it.lacks("spec.authentication[].oidc.proxy") &&
      it.lacks("spec.authentication[].proxy"),
    fault: "the cluster is behind a proxy, and its OIDC provider has no proxy setting of its own",
    fix: "Set spec.authentication.oidc.proxy before the cluster is created.",
    doubt: "a provider inside your network may be reached without one",
    source: docs.bareMetal("installing/proxy"),
  },
  {
    id: "forward-mode-version",
    when: (it) => it.has("spec.clusterNetwork.forwardMode") && it.isOn("<1.28.0"),
    fault: "the forwarding mode is a field from 1.28, and an annotation before",
    fix: "Remove the field, or choose 1.28 or later.",
    doubt: NO_STATED_FAILURE,
    source: docs.bareMetal("how-to/lb-network-mode"),
  },
  {
    id: "pool-density-with-bgp",
    kinds: ["user"],
    withPool: (it, pool) =>
      pool.has("spec.nodeConfigOverride.podDensity.maxPodsPerNode") &&
      it.is("companions[].spec.enableBGPIPv4", true) &&
      it.is("spec.clusterNetwork.flatIPv4", true) &&
      it.isDualStack === false &&
      it.isOn(">=1.33.0"),
    fault:
      "a pool has a pod density of its own, which needs static flat mode or dual stack, and flat mode here uses BGP",
    fix: "Remove the pool's nodeConfigOverride.",
    at: "spec.clusterNetwork.flatIPv4",
    source: docs.bareMetal("how-to/pod-density-override"),
  },
];
