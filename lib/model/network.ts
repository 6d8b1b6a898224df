import { parseNetmask, subnetOf, type IpRange } from "../net/ip-range";
import { address, forms, hostAddress, type Address, type Role } from "./address";
import type { Block } from "./block";
import { nativeOf } from "./common";
import { Field } from "./field";
import { List } from "./list";
import type { ResourceType } from "./resource-types";

export interface Host {
  /** Holds one address, or a CIDR that stands for all of its addresses. */
  readonly ip: Field<Address>;
  readonly hostname: Field<string>;
}

/** This is a block of static addresses on VMware. */
export interface IpBlock {
  readonly block: Block;
  readonly gateway: Field<Address>;
  /** Holds the netmask as a prefix length. */
  readonly netmask: Field<number>;
  readonly hosts: List<Host>;
  readonly ips: List<Address>;
}

export interface Network {
  /** In flat mode pods have addresses of the network, and the pod range is ignored and so lacking. */
  readonly isFlat: Field<boolean>;
  readonly podRanges: List<Address>;
  readonly serviceRanges: List<Address>;
  readonly maxPodsPerNode: Field<number>;
  readonly advancedNetworking: Field<boolean>;
  readonly multiNic: Field<boolean>;
  readonly dataplaneV2: Field<boolean>;
  readonly dhcp: Field<boolean>;
  readonly vcenterNetwork: Field<string>;
  readonly workerBlocks: List<IpBlock>;
  readonly workerIps: List<Address>;
  readonly controlPlaneBlock: IpBlock;
  /** Holds the worker blocks and the control plane block. */
  readonly ipBlocks: List<IpBlock>;
  readonly hosts: List<Host>;
  readonly hostConfig: Block;
  readonly dnsServers: List<Address>;
  readonly ntpServers: List<string>;
  /** Holds the NTP servers that are given by address. */
  readonly ntpAddresses: List<Address>;
  readonly dnsSearchDomains: List<string>;
}

export function readNetwork(root: Block, { platform, kind, provider }: ResourceType): Network {
  const config = root.block("networkConfig").expected(platform === "vmware" || kind === "admin");
  const vmware = config.when(platform === "vmware");
  const bareMetal = config.when(platform === "bare-metal" && !(kind === "admin" && provider === "google-native"));
  const isFlat = nativeOf(root, provider)
    .when(platform === "bare-metal")
    .at("spec.clusterNetwork")
    .flag("flatIPv4", false);
  const ranges = platform === "vmware" ? config : config.block("islandModeCidr");
  const dataplane = root.when(platform === "vmware" && kind === "user").block("dataplaneV2");
  const density = root.when(platform === "bare-metal").block("nodeConfig");
  const hostConfig = vmware.block("hostConfig");
  const workerBlocks = vmware.block("staticIpConfig").blocks("ipBlocks", readIpBlock);
  const controlPlane = vmware.block(kind === "admin" ? "haControlPlaneConfig" : "controlPlaneV2Config");
  const controlPlaneBlock = readIpBlock(controlPlane.block("controlPlaneIpBlock"));
  const { block } = controlPlaneBlock;
  const ipBlocks = List.join(config, [new Field(block, block.state, block.peek && controlPlaneBlock), workerBlocks]);
  return {
    isFlat,
    podRanges: ranges.when(isFlat.peek !== true).parsedList("podAddressCidrBlocks", address("pod range", forms.cidr)),
    serviceRanges: ranges.parsedList("serviceAddressCidrBlocks", address("service range", forms.cidr)),
    maxPodsPerNode: density.orDefault("maxPodsPerNode"),
    advancedNetworking: (platform === "vmware" ? dataplane : bareMetal).flag("advancedNetworking"),
    multiNic: bareMetal.block("multipleNetworkInterfacesConfig").orDefault("enabled"),
    dataplaneV2: dataplane.flag("dataplaneV2Enabled"),
    dhcp: vmware.block("dhcpIpConfig").flag("enabled"),
    vcenterNetwork: vmware.text("vcenterNetwork"),
    workerBlocks,
    workerIps: workerBlocks.flatMap(({ ips }) => ips),
    controlPlaneBlock,
    ipBlocks,
    hosts: ipBlocks.flatMap(({ hosts }) => hosts),
    hostConfig,
    dnsServers: hostConfig.parsedList("dnsServers", address("DNS server", forms.ip)),
    ntpServers: hostConfig.texts("ntpServers"),
    ntpAddresses: hostConfig.parsedList("ntpServers", hostAddress("NTP server")),
    dnsSearchDomains: hostConfig.texts("dnsSearchDomains"),
  };
}

export function readIpBlock(block: Block, role: Role = "node"): IpBlock {
  const hosts = block.blocks("ips", (host) => ({
    ip: host.parsed("ip", address(role, forms.ipv4OrCidr)).required(),
    hostname: host.text("hostname"),
  }));
  const inUse = hosts.items.length > 0;
  return {
    block,
    gateway: block.parsed("gateway", address("gateway", forms.ipv4)).required(inUse),
    netmask: block.parsed("netmask", parseNetmask).required(inUse),
    hosts,
    ips: hosts.flatMap(({ ip }) => ip),
  };
}

/** Gives the subnet that a block's gateway and netmask describe. */
export function gatewaySubnet(block: IpBlock): IpRange | undefined {
  const [gateway, prefix] = [block.gateway.known, block.netmask.known];
  return gateway && prefix !== undefined ? subnetOf(gateway, prefix) : undefined;
}

/** Says how many addresses a list of entries holds, once all of them are known. */
export function addressCount(entries: List<Address>): number | undefined {
  return entries.all?.reduce((sum, entry) => sum + entry.size, 0);
}

/** Says how many addresses the workers have; undefined with DHCP, and while any is unknown. */
export function staticWorkerAddresses({ workerBlocks, workerIps }: Network): number | undefined {
  return workerBlocks.length ? addressCount(workerIps) : undefined;
}

/** A node is named by its hostname up to the first dot. */
export function nodeNameOf(hostname: string): string {
  return hostname.toLowerCase().replace(/\.(?!\d+(?:\.|$)).*/s, "");
}
