import type { Balancer } from "../google/condition";
import { address, forms, hostAddress, type Address } from "./address";
import type { Block } from "./block";
import { DIALECTS } from "./dialect";
import { Field } from "./field";
import { List } from "./list";
import { readIpBlock, type IpBlock } from "./network";
import { readNodeGroup, type NodeGroup } from "./node-group";
import type { ResourceType } from "./resource-types";

export type Mode = Balancer;

export interface AddressPool {
  readonly name: Field<string>;
  readonly ranges: List<Address>;
}

export interface BgpPeer {
  readonly asn: Field<number>;
  readonly address: Field<Address>;
  readonly controlPlaneNodes: List<Address>;
}

type NodePort = "ingressHttp" | "ingressHttps" | "controlPlane" | "konnectivity" | "addons";

export interface LoadBalancer {
  readonly block: Block;
  /** Holds the modes that are switched on. A valid cluster has one; a bare metal admin cluster may have none. */
  readonly modes: List<Mode>;
  readonly controlPlaneVip: Field<Address>;
  readonly ingressVip: Field<Address>;
  readonly vips: List<Address>;
  readonly bundledIngressDisabled: Field<boolean>;
  readonly pools: List<AddressPool>;
  readonly poolRanges: List<Address>;
  readonly nodePorts: Readonly<Record<NodePort, Field<number>>>;
  readonly controlPlanePort: Field<number>;
  readonly f5: { readonly address: Field<string>; readonly ip: Field<Address>; readonly partition: Field<string> };
  readonly seesaw: { readonly vip: Field<Address>; readonly blocks: List<IpBlock> };
  readonly bgp: { readonly block: Block; readonly asn: Field<number>; readonly peers: List<BgpPeer> };
  /** Holds the separate load balancer node pool of a bare metal cluster. */
  readonly nodeGroup: NodeGroup;
}

export function readLoadBalancer(root: Block, type: ResourceType): LoadBalancer {
  const [vmware, user] = [type.platform === "vmware", type.kind === "user"];
  const { throughProvider, isOwnFormat } = DIALECTS[type.provider];
  const block = root.block("loadBalancer").expected(!user);
  const metalLb = block.when(vmware || user).block("metalLbConfig");
  const bgp = block.when(!vmware && (user || type.provider !== "google-native")).block("bgpLbConfig");
  const manual = block.block("manualLbConfig");
  const f5 = block.when(vmware).block("f5Config");
  const seesaw = block.when(vmware && !throughProvider).block("seesawConfig");
  const usesBgp = bgp.state !== "absent" && bgp.state !== "lacking" && metalLb.state !== "known";
  // A bare metal admin cluster has no block for its layer 2 mode, but bmctl lets it have a pool for that.
  const bundled = usesBgp ? bgp : !vmware && !user && isOwnFormat ? block.block("metalLbConfig") : metalLb;

  const vipConfig = block.block("vipConfig");
  const vipForm = usesBgp ? forms.ip : forms.ipv4;
  const controlPlaneVip = vipConfig.parsed("controlPlaneVip", address("control plane VIP", vipForm));
  const ingressVip = vipConfig.when(user).parsed("ingressVip", address("ingress VIP", vipForm));
  const addonsVip = vipConfig.when(vmware && !user).parsed("addonsVip", address("add-ons VIP", vipForm));

  // An admin cluster runs no Services behind its load balancer, and ignores any pools.
  const pools = bundled.when(user).blocks("addressPools", (pool) => ({
    name: pool.text("pool"),
    ranges: pool.parsedList("addresses", address("address pool", forms.cidrOrSpan)),
  }));
  const ports = manual.when(vmware);
  const nodePool = bundled.when(!vmware).block("loadBalancerNodePoolConfig").block("nodePoolConfig");
  return {
    block,
    modes: List.join(block, [
      mode("MetalLB", metalLb, metalLb.when(vmware && !user).flag("enabled")),
      mode("BGP", bgp),
      mode("manual", manual, manual.when(!vmware).flag("enabled", false)),
      mode("F5", f5),
      mode("Seesaw", seesaw),
    ]),
    controlPlaneVip,
    ingressVip,
    vips: List.join(vipConfig, [controlPlaneVip, ingressVip, addonsVip]),
    bundledIngressDisabled: root.when(user && (vmware || isOwnFormat)).orDefault("disableBundledIngress"),
    pools,
    poolRanges: pools.flatMap(({ ranges }) => ranges),
    nodePorts: {
      ingressHttp: ports.integer("ingressHttpNodePort"),
      ingressHttps: ports.integer("ingressHttpsNodePort"),
      controlPlane: ports.integer("controlPlaneNodePort"),
      konnectivity: ports.integer("konnectivityServerNodePort"),
      addons: ports.when(!user).integer("addonsNodePort"),
    },
    controlPlanePort: block.when(!vmware).block("portConfig").integer("controlPlaneLoadBalancerPort"),
    f5: {
      address: f5.text("address"),
      ip: f5.parsed("address", hostAddress("F5 load balancer")),
      partition: f5.text("partition"),
    },
    seesaw: {
      vip: seesaw.parsed("masterIp", address("Seesaw VIP", forms.ipv4)),
      blocks: seesaw.blocks("ipBlocks", (one) => readIpBlock(one, "Seesaw machine")),
    },
    bgp: {
      block: bgp,
      asn: bgp.integer("asn"),
      peers: bgp.blocks("bgpPeerConfigs", (peer) => ({
        asn: peer.integer("asn"),
        address: peer.parsed("ipAddress", address("BGP peer", forms.ip)).required(),
        controlPlaneNodes: peer.parsedList("controlPlaneNodes", address("node", forms.ip)),
      })),
    },
    nodeGroup: readNodeGroup(nodePool, type, usesBgp),
  };
}

/** A mode is on when its block is there, unless the block has a switch that says otherwise. */
function mode(name: Mode, block: Block, enabled?: Field<boolean>): Field<Mode> {
  if (block.state !== "known") return block as Field<unknown> as Field<Mode>;
  if (enabled?.gap) return new Field(enabled, enabled.state);
  return enabled?.peek === false ? new Field(block, "absent") : new Field(block, "known", name);
}

export function usesMode({ modes }: LoadBalancer, wanted: Mode): boolean {
  return modes.known.includes(wanted);
}

export function modeField({ modes }: LoadBalancer, wanted: Mode): Field<Mode> | undefined {
  return modes.entries.find((entry) => entry.known === wanted);
}

/** Tells whether the cluster runs Google's bundled ingress, and so needs an ingress VIP. */
export function servesIngress({ ingressVip, bundledIngressDisabled: disabled }: LoadBalancer): boolean {
  return ingressVip.state !== "lacking" && (disabled.state === "lacking" || disabled.known === false);
}
