import { UNKNOWN } from "../../model/resource";
import { nested, type Cursor } from "../cursor";
import type { Exceptions } from "../table-reader";

/** Opens the IP block file that a field names. Its top is absent without a path, and unknown without the file. */
export type OpenBlockFile = (path: Cursor) => Cursor;

export interface Addressing {
  readonly values: Exceptions["values"];
  readonly hasTopologyDomains: boolean;
  /** This is the second block of the IP block file that has control plane addresses. */
  readonly secondBlock: Cursor | undefined;
}

export function networkOf(
  top: Cursor,
  isAdmin: boolean,
  seesawFile: Cursor | undefined,
  open: OpenBlockFile,
): Addressing {
  const network = top.at("network");
  const [mode, path] = [network.at("ipMode.type").or("dhcp"), network.at("ipMode.ipBlockFilePath")];
  const namesDomains =
    top.at("infraConfigFilePath").isGiven ||
    [top.at("masterNode"), ...top.at("nodePools").items].some((one) => one.at("topologyDomains").single().holdsValue);
  const ownBlock = network.at("controlPlaneIPBlock");
  // A user cluster's only sign of them may be in its IP block file.
  const mayHaveDomains =
    namesDomains ||
    (!isAdmin &&
      !ownBlock.holdsValue &&
      top.at("loadBalancer.kind").value === "ManualLB" &&
      top.at("enableControlplaneV2").flag().value !== false);
  // With topology domains the control plane's addresses are in the file, even where the workers use DHCP.
  const file = mode.value === "dhcp" && !mayHaveDomains ? path.as(undefined) : open(path);
  const blocks = file.at("blocks");
  const ofControlPlane = blocks.items.filter((block) => block.at("ips").items.some(isControlPlane));
  const hasTopologyDomains = namesDomains || ofControlPlane.length > 0;

  let controlPlaneIpBlock = ipBlockAt(
    ownBlock,
    ownBlock.at("ips").items.filter(({ holdsValue }) => holdsValue),
  );
  const [first] = ofControlPlane;
  if (first)
    controlPlaneIpBlock = ipBlockAt(
      first,
      ofControlPlane.flatMap((block) => block.at("ips").items.filter(isControlPlane)),
    );
  else if (mayHaveDomains && file.value === UNKNOWN) controlPlaneIpBlock = file;

  const ofWorkers = blocks.items.flatMap((block) => {
    const hosts = block.at("ips").items.filter((host) => !isControlPlane(host));
    return hosts.length === 0 && ofControlPlane.includes(block) ? [] : ipBlockAt(block, hosts);
  });
  const ipBlocks = file.value === UNKNOWN ? file : Array.isArray(blocks.value) ? blocks.listOf(ofWorkers) : blocks;
  const values = {
    "networkConfig.dhcpIpConfig": nested(
      mode.as(mode.value === "dhcp" || (mode.value === "static" ? undefined : UNKNOWN)),
      "enabled",
    ),
    "networkConfig.staticIpConfig": mode.value === "dhcp" ? undefined : nested(ipBlocks, "ipBlocks"),
    [`networkConfig.${isAdmin ? "haControlPlaneConfig" : "controlPlaneV2Config"}`]: nested(
      controlPlaneIpBlock,
      "controlPlaneIpBlock",
    ),
    "networkConfig.hostConfig": hostConfigOf(
      network.at("hostConfig"),
      [file, ...(seesawFile ? [seesawFile] : [])],
      hasTopologyDomains,
    ),
  };
  return { values, hasTopologyDomains, secondBlock: ofControlPlane[1] };
}

function isControlPlane(host: Cursor): boolean {
  return host.at("isControlPlane").flag().value === true;
}

export function ipBlockAt(block: Cursor, hosts?: readonly Cursor[]): Cursor {
  const hostAt = (host: Cursor): Cursor => host.block({ ip: host.at("ip"), hostname: host.at("hostname") });
  const ips = block.at("ips");
  return block.block({
    gateway: block.at("gateway"),
    netmask: block.at("netmask"),
    ips: hosts && Array.isArray(ips.value) ? ips.listOf(hosts.map(hostAt)) : ips.list(hostAt),
  });
}

/** No server fills in an omitted one. An older block file may have it, and topology domains keep theirs elsewhere. */
function hostConfigOf(own: Cursor, files: readonly Cursor[], hasTopologyDomains: boolean): Cursor {
  const old =
    own.isGiven || hasTopologyDomains
      ? undefined
      : files.map((file) => file.at("hostconfig")).find(({ isGiven }) => isGiven);
  if (old?.value === UNKNOWN) return own.as(UNKNOWN);
  if (!old) {
    return (hasTopologyDomains ? own : own.or({})).block({
      dnsServers: own.at("dnsServers").list(),
      ntpServers: own.at("ntpServers").list(),
      dnsSearchDomains: own.at("searchDomainsForDNS").list(),
    });
  }
  const servers = (key: string): Cursor =>
    old.at(key).listOf([old.at(key), ...old.at(`other${key}`).items].filter(({ isGiven }) => isGiven));
  return old.block({
    dnsServers: servers("dns"),
    ntpServers: servers("tod"),
    dnsSearchDomains: old.at("searchdomainsfordns").list(),
  });
}
