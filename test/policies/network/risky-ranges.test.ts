import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADMIN_BLOCK,
  BARE_METAL_CLUSTERS,
  changed,
  CLUSTERS,
  CONTROL_PLANE_NODES,
  DNS,
  fails,
  machines,
  metalAdmin,
  metalPool,
  metalUser,
  passes,
  podsOf,
  POOL_NODES,
  POOL_RANGE,
  stillFails,
  undecided,
  vmwareAdmin,
  vmwareUser,
  WORKER_BLOCK,
} from "../builders-network";

const WORKER = `${WORKER_BLOCK}.ips[0].ip`;
const ADMIN_NODE = `${ADMIN_BLOCK}.ips[0].ip`;
const NODE = `${CONTROL_PLANE_NODES}[0].nodeIp`;
const POOL_NODE = `${POOL_NODES}[0].nodeIp`;
const bridged = (onPremVersion: unknown, more: Props = {}): Input =>
  vmwareUser({ onPremVersion, [WORKER]: "172.17.0.10", ...more });
const advanced = (version: string, ip = "172.17.0.10"): Input =>
  bridged(version, { enableAdvancedCluster: true, [WORKER]: ip });
const bridgedAdmin = (imageType: string): Input =>
  vmwareAdmin({ onPremVersion: "1.29.0", imageType, [ADMIN_NODE]: "172.17.0.10" });
const bootstrapped = (ip: string, bareMetalVersion: unknown = "1.34.900"): Input =>
  metalAdmin({ bareMetalVersion, [NODE]: ip });
const BRIDGE = "Docker's bridge 172.17.0.0/16 overlaps node 172.17.0.10";
const UNROUTABLE = [
  ["0.0.0.1", "unassignable"],
  ["127.0.0.1", "loopback"],
  ["169.254.0.1", "link-local"],
  ["224.0.0.0", "multicast"],
  ["239.255.255.255", "multicast"],
];

testRule(
  "risky-ranges",
  {
    valid: [
      ...CLUSTERS.map((kind) => passes(`an ordinary ${kind}`, changed(kind, {}))),
      ...["1.16.11", "1.28.600", "1.29.100", "1.32.0"].map((version) =>
        passes(`Docker's range on ${version}`, bridged(version)),
      ),
      ...["1.32.900", "1.33.500", "1.34.200"].map((version) =>
        passes(`Docker's range on advanced ${version}`, advanced(version)),
      ),
      ...["172.16.255.255", "172.18.0.0"].map((ip) => passes(`${ip} beside Docker's range`, advanced("1.32.0", ip))),
      passes("Docker's range on an Ubuntu admin cluster", bridgedAdmin("ubuntu_containerd")),
      passes("Docker's range on bare metal", bootstrapped("172.17.0.10", "1.29.0")),
      ...["192.168.121.255", "192.168.123.0", "10.96.0.32"].map((ip) =>
        passes(`${ip} beside the bootstrap ranges`, bootstrapped(ip)),
      ),
      ...["1.9.0", "1.35.0"].map((version) =>
        passes(`a bootstrap range on ${version}`, bootstrapped("10.96.0.5", version)),
      ),
      passes(
        "a bootstrap range on a user cluster",
        metalUser({ bareMetalVersion: "1.34.0", [NODE]: "192.168.122.10" }),
      ),
      ...["126.255.255.255", "128.0.0.0", "169.255.0.0", "223.255.255.255"].map((ip) =>
        passes(`node ${ip}`, metalPool({ [POOL_NODE]: ip })),
      ),
      ...["http://proxy.example.com:3128", "http://192.169.0.0:3128"].map((uri) =>
        passes(`proxy ${uri}`, metalUser({ "proxy.uri": uri })),
      ),
      undecided("Docker's range on an unknown version", bridged(unknown)),
      undecided("a bootstrap range on an unknown version", bootstrapped("10.96.0.5", unknown)),
      undecided("an unknown proxy", metalUser({ "proxy.uri": unknown })),
      passes("an unknown version with nothing in Docker's range", vmwareUser({ onPremVersion: unknown })),
    ],
    invalid: [
      ...["1.28.0-gke.1", "1.28.500", "1.29.0"].map((version) =>
        fails(`Docker's range on ${version}`, bridged(version), WORKER, BRIDGE),
      ),
      ...["1.31.0", "1.32.800", "1.33.400", "1.34.100"].map((version) =>
        fails(`Docker's range on advanced ${version}`, advanced(version), WORKER, BRIDGE),
      ),
      fails("Docker's range on a COS admin cluster", bridgedAdmin("cos"), ADMIN_NODE, BRIDGE),
      fails(
        "a DNS server in Docker's range",
        vmwareUser({ onPremVersion: "1.29.0", [DNS]: ["172.17.0.2"] }),
        `${DNS}[0]`,
        "DNS server 172.17.0.2",
      ),
      fails(
        "the first bootstrap range",
        bootstrapped("192.168.122.10", "1.10.0"),
        NODE,
        "192.168.122.0/24 overlaps node 192.168.122.10",
      ),
      fails("the second bootstrap range", bootstrapped("10.96.0.31"), NODE, "10.96.0.0/27 overlaps node 10.96.0.31"),
      ...UNROUTABLE.map(([ip, name]) =>
        fails(`node ${ip}`, metalPool({ [POOL_NODE]: ip }), POOL_NODE, new RegExp(`${name} range .* node ${ip}`)),
      ),
      ...CLUSTERS.map((kind) =>
        fails(
          `link-local pods on ${kind}`,
          changed(kind, { [podsOf(kind)]: ["169.254.0.0/17"] }),
          `${podsOf(kind)}[0]`,
          "pod range 169.254.0.0/17",
        ),
      ),
      fails(
        "a loopback gateway",
        vmwareUser({ [`${WORKER_BLOCK}.gateway`]: "127.0.0.1" }),
        `${WORKER_BLOCK}.gateway`,
        "gateway 127.0.0.1",
      ),
      fails(
        "a link-local IPv6 pool",
        metalUser({ [POOL_RANGE]: "fe80::/120" }),
        POOL_RANGE,
        "fe80::/10 overlaps address pool fe80::/120",
      ),
      ...BARE_METAL_CLUSTERS.map((kind) =>
        fails(
          `a proxy among the pods of ${kind}`,
          changed(kind, { "proxy.uri": "http://192.168.4.4:3128" }),
          "proxy.uri",
          "proxy 192.168.4.4 is inside pod range 192.168.0.0/16",
        ),
      ),
      fails(
        "a proxy without its credentials",
        vmwareAdmin({ "proxy.url": "http://user:secret@192.168.4.4" }),
        "proxy.url",
        /^proxy 192.168.4.4 is inside(?!.*secret)/,
      ),
      fails(
        "a registry among the services",
        vmwareAdmin({ "privateRegistryConfig.address": "10.96.232.9:5000" }),
        "privateRegistryConfig.address",
        "registry 10.96.232.9 is inside service range 10.96.232.0/24",
      ),
      stillFails(
        "a fault beside an unknown",
        metalPool({ [POOL_NODES]: machines("127.0.0.1", unknown) }),
        POOL_NODE,
        "node 127.0.0.1",
      ),
    ],
  },
  it,
);
