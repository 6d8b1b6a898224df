import type { Address } from "../../lib/model/address";
import type { Cluster } from "../../lib/model/cluster";
import { isAdvanced } from "../../lib/model/cluster-facts";
import { List } from "../../lib/model/list";
import { cidr, type IpRange } from "../../lib/net/ip-range";
import { overlapsBetween } from "../../lib/net/overlaps";
import { defineRule, type Report } from "../../lib/rule/rule";
import { VersionRange } from "../../lib/google/version-range";
import { named } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

const UNROUTABLE = Object.entries({
  "0.0.0.0/8": "the unassignable range",
  "127.0.0.0/8": "the loopback range",
  "169.254.0.0/16": "the link-local range",
  "224.0.0.0/4": "the multicast range",
  "::1/128": "the loopback address",
  "fe80::/10": "the link-local range",
  "ff00::/8": "the multicast range",
}).map(([range, name]) => ({ range: cidr(range), name }));

const DOCKER_BRIDGE = cidr("172.17.0.0/16");
const BRIDGE_ON_COS = new VersionRange("1.28.0 - 1.28.500 || 1.29.0");
const BRIDGE_WHEN_ADVANCED = new VersionRange(">=1.31.0 <1.32.900 || >=1.33.0 <1.33.500 || >=1.34.0 <1.34.200");
const BOOTSTRAP_RANGES = ["192.168.122.0/24", "10.96.0.0/27"].map(cidr);
const BOOTSTRAP_CLASHES = new VersionRange("1.10 - 1.34");

export default defineRule({
  id: "risky-ranges",
  summary: "Addresses stay out of ranges that the platform or the network stack uses for itself.",
  finds: [
    "VMware nodes or DNS servers in Docker's 172.17.0.0/16, on the releases that put a bridge there.",
    "Nodes of a bare metal admin, hybrid or standalone cluster in the bootstrap cluster's 192.168.122.0/24 or 10.96.0.0/27, up to 1.34.",
    "Loopback, link-local or multicast addresses.",
    "A proxy or private registry inside the pod or service range.",
  ],
  why: "Traffic to these addresses may never reach the network. Some of the ranges can be moved by settings that a declaration does not show, so this rule warns.",
  fix: "Choose addresses outside that range.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: [pages.vmwareKnownIssues, pages.bareMetalKnownIssues, docs.vmware("how-to/ip-block-file")],
  example: {
    fails: { bareMetalCluster: { "proxy.uri": "http://192.168.4.4:3128" } },
    passes: { bareMetalCluster: { "proxy.uri": "http://10.30.0.4:3128" } },
  },

  resource(resource, { report }) {
    const gateways = resource.kind === "pool" ? [] : resource.gateways.known;
    const addresses = [...resource.ranges.known, ...resource.held.known, ...gateways];
    for (const { range, name } of UNROUTABLE) reportInside(range, name, addresses, report);
  },

  cluster(cluster, { report }) {
    const { root, platform, kind, role, version, nodes, network, ranges, proxy, registry } = cluster;
    if (platform === "vmware") {
      const bridged = [...nodes.known, ...network.dnsServers.known].filter((one) => one.overlaps(DOCKER_BRIDGE));
      if (bridged.length > 0 && hasDockerBridge(cluster))
        reportInside(DOCKER_BRIDGE, "Docker's bridge", bridged, report);
    } else if (kind === "admin" || (role.known ?? "user") !== "user") {
      for (const [range, inside] of overlapsBetween(BOOTSTRAP_RANGES, nodes.known)) {
        const affected = version.absent || (version.known && BOOTSTRAP_CLASHES.includes(version.known));
        if (affected) reportInside(range, "the bootstrap cluster's range", inside, report);
      }
    }
    for (const [server, [range]] of overlapsBetween(List.join(root, [proxy.ip, registry.ip]).known, ranges.known)) {
      report(server, `${server.named} is inside ${range.located}, where pods cannot reach it`, { related: [range] });
    }
  },
});

function hasDockerBridge(cluster: Cluster): boolean {
  const version = cluster.version.known;
  if (!version) return false;
  if (BRIDGE_ON_COS.includes(version)) return cluster.imageType.known?.startsWith("ubuntu") !== true;
  return BRIDGE_WHEN_ADVANCED.includes(version) && isAdvanced(cluster);
}

function reportInside(range: IpRange, name: string, addresses: readonly Address[], report: Report): void {
  const related = addresses.filter((address) => address.overlaps(range));
  if (related[0])
    report(related[0], `${name} ${range} overlaps ${named(related)}`, { related, aspect: range.canonical });
}
