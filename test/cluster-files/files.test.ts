import { describe, expect, it } from "vitest";
import { parseYaml } from "../../lib/io/yaml";
import { resourcesOf, runRule } from "../../lib/testing";
import {
  BGP,
  bmctl,
  checked,
  cidrConfig,
  DOMAINS,
  FLAT,
  found,
  gateways,
  gkectl,
  KUBECEPTION,
  METAL_ADMIN,
  metalObject,
  nodePool,
  nodes,
  read,
  SEESAW,
  seesawAdmin,
  VERSION,
  VSPHERE_ADMIN,
  vsphereOn,
  yamlOf,
} from "./support";

const EMPTY_BLOCK = { netmask: "", gateway: "", ips: [{ ip: "", hostname: "" }] };
const blocking = (input) => found(input).filter((one) => !one.startsWith("advisory") || one.includes("not-checked"));

it.each(
  Object.entries({
    "an admin cluster": bmctl(METAL_ADMIN),
    ...Object.fromEntries(
      ["user", "hybrid", "standalone"].map((type) => [`type ${type}`, bmctl({ "spec.type": type }, nodePool())]),
    ),
    "flat mode without a pod range": bmctl(
      { ...FLAT, "spec.clusterNetwork.pods": undefined },
      cidrConfig("203.0.0.0/16"),
    ),
    "flat mode with an unsuitable one": bmctl(
      { ...FLAT, "spec.clusterNetwork.pods.cidrBlocks": ["10.96.0.0/28"] },
      cidrConfig("10.31.0.0/16"),
      nodePool(),
    ),
    "dual stack": bmctl(
      {
        "spec.clusterNetwork.services.cidrBlocks.1": "fd00:1::/116",
        "spec.loadBalancer.addressPools.0.addresses.1": "fd00:2::1-fd00:2::9",
      },
      cidrConfig("192.168.0.0/16", 24, { ipv6: { cidr: "fd00:3::/112", perNodeMaskSize: 120 } }),
    ),
    "BGP for Services": bmctl(BGP, gateways("10.30.2.5", "10.30.2.6")),
    "a pool without nodes": bmctl({}, nodePool({ nodes: null })),
    "a gkectl site": { gkectlCluster: [VSPHERE_ADMIN, {}] },
    "gkectl's defaults": gkectl({
      "network.podCIDR": undefined,
      "network.ipMode": undefined,
      masterNode: { replicas: 3 },
    }),
    "topology domains": gkectl(DOMAINS),
    "domains that only the block file shows": gkectl({ ...DOMAINS, "masterNode.topologyDomains": undefined }),
    "an empty control plane block": gkectl({ ...KUBECEPTION, "network.controlPlaneIPBlock": EMPTY_BLOCK }),
    "a leftover block file under DHCP": gkectl({ "network.ipMode": { type: "dhcp", ipBlockFilePath: "gone.yaml" } }),
    "keys in another case": gkectl({
      gkeConnect: { projectid: "acme-fleet", registerserviceaccountkeypath: "register.json" },
      "loadBalancer.vips": { controlplaneVIP: "10.20.2.10", ingressVIP: "10.20.2.100" },
    }),
    F5BigIp: gkectl({
      ...vsphereOn("1.29"),
      "loadBalancer.kind": "F5BigIp",
      "loadBalancer.f5BigIP": { address: "10.20.0.5", partition: "apps" },
    }),
  }),
)("checks all of %s and blocks nothing", (_, input) => {
  expect(blocking(input)).toEqual([]);
});

it("blocks a Seesaw site only for its admin cluster's single replica", () => {
  expect(blocking({ gkectlCluster: [seesawAdmin(), SEESAW] })).toEqual([
    "mandatory control-plane-ha adminMaster.replicas",
  ]);
});

it.each(["1.33.5-gke.7.tgz", "1.33.5-gke.7-full.tgz", "1.33.5-gke.7.full.tgz"])("takes the version from %s", (end) => {
  const [admin] = resourcesOf(gkectl({ ...VSPHERE_ADMIN, bundlePath: `$HOME/gke-onprem-vsphere-${end}` }));
  expect(admin.props).toMatchObject({ onPremVersion: "1.33.5-gke.7", controlPlaneNode: { memory: 16384 } });
});

it.each([
  ["another bundle name", gkectl({ ...VSPHERE_ADMIN, bundlePath: "bundle.tgz" }), "bundlePath"],
  [
    "a mode that may be flat",
    bmctl({ "spec.clusterNetwork.flatIPv4": "${FLAT}", "spec.clusterNetwork.pods": undefined }),
    "spec.clusterNetwork.flatIPv4",
  ],
  ["a missing block file", gkectl({ blockFiles: {} }), "network.ipMode.ipBlockFilePath"],
])("says that %s went unchecked", (_, input, path) => {
  expect(blocking(input)).toEqual([`advisory not-checked ${path}`]);
});

describe("a kubectl listing", () => {
  const poolOf = (cluster, name, ...addresses) =>
    metalObject({
      kind: "NodePool",
      metadata: { name, namespace: `cluster-${cluster}` },
      spec: { clusterName: cluster, nodes: nodes(...addresses) },
    });
  const listing = (...items) => ({ apiVersion: "v1", kind: "List", items });
  const whole = listing(
    metalObject(METAL_ADMIN),
    metalObject({ "spec.loadBalancer.nodePoolSpec.nodes": nodes("10.30.2.31", "10.30.2.32") }),
    poolOf("metal-admin", "metal-admin", "10.30.1.13", "10.30.1.12", "10.30.1.11"),
    poolOf("metal-apps", "metal-apps", "10.30.2.11", "10.30.2.12", "10.30.2.13"),
    poolOf("metal-apps", "metal-apps-lb", "10.30.2.31", "10.30.2.32"),
    poolOf("metal-apps", "workers", "10.30.2.21", "10.30.2.22"),
  );

  it.each([
    ["YAML", yamlOf(whole)],
    ["JSON", JSON.stringify(whole)],
  ])("drops its internal pools in %s", (_, text) => {
    expect(read(text).map(({ name }) => name)).toEqual(["metal-admin", "metal-apps", "workers"]);
    expect(blocking(read(text))).toEqual([]);
    expect(checked(read(text)).notes).toEqual([]);
  });

  it("keeps a worker pool of the cluster's name", () => {
    expect(
      read(listing(metalObject(), poolOf("metal-apps", "metal-apps", "10.30.2.21"))).map(({ type }) => type),
    ).toEqual(["bmctl:Cluster", "bmctl:NodePool"]);
  });
});

describe("YAML", () => {
  const TEXT = yamlOf(metalObject());
  const VIP = "spec.loadBalancer.vips.controlPlaneVIP";

  it.each(["${VIP}", "$VIP", "{{ vip }}", '"{{ vip }}"', "{VIP}", "<Control plane VIP>", "__VIP__"])(
    "takes %s as unknown",
    (placeholder) => {
      expect(blocking(read(TEXT.replace("10.30.2.10\n", () => `${placeholder}\n`)))).toEqual([
        `advisory not-checked ${VIP}`,
      ]);
    },
  );

  it("passes over placeholders in comments, empty documents and Cluster API", () => {
    const other = yamlOf({ apiVersion: "cluster.x-k8s.io/v1beta1", kind: "Cluster", metadata: { name: "other" } });
    const resources = read(`# <Machine 1 IP>\n---\n---\n${other}---\n${TEXT}---\n`);
    expect(resources.map(({ name }) => name)).toEqual(["metal-apps"]);
    expect(blocking(resources)).toEqual([]);
  });

  it("keeps 1.30 as typed", () => {
    const { findings } = runRule("version-format", { resources: read(TEXT.replace(VERSION, "1.30")) });
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('"1.30"')]);
  });

  it("does not judge a patch", () => {
    const patch = read(yamlOf(metalObject({ spec: { anthosBareMetalVersion: VERSION } })));
    expect(checked(patch).findings).toMatchObject([
      { rule: "not-checked", message: expect.stringContaining("partial") },
    ]);
  });

  const bomb = Array.from({ length: 9 }, (_, at) => `a${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`).join()}]`);
  it.each([
    ["a duplicate key", "kind: UserCluster\nname: a\nname: b\n", "duplicate key (line 3)"],
    ["a template", "kind: UserCluster\n{% for pool in pools %}\nname: a\n", "check the rendered file"],
    ["a tab", "kind: UserCluster\nnetwork:\n\tpodCIDR: a\n", "line 3: a tab"],
    ["an alias bomb", ["kind: UserCluster", "a0: &a0 x", ...bomb].join("\n"), "more than 100000 values"],
    ["an alias of itself", "kind: UserCluster\na: &a [*a]\n", "nested deeper"],
    ["an alias without an anchor", "kind: UserCluster\na: *b\n", "without an anchor (line 2)"],
    ["the v0 format", "admincluster:\n  vips: {}\n", "v0 format"],
  ])("refuses %s", (_, text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it("merges keys, own ones first and then in order", () => {
    expect(parseYaml("a: &a { x: 1, y: 1 }\nb: &b { y: 2, z: 2 }\nc: { x: 3, <<: [*a, *b] }")).toMatchObject([
      { c: { x: 3, y: 1, z: 2 } },
    ]);
  });

  const USER =
    "apiVersion: v1\nkind: UserCluster\nname: apps\ngkeOnPremVersion: 1.30\nnetwork:\n  podCIDR: 10.0.0.0/16\n";
  describe.each([
    ["bmctl", TEXT],
    ["gkectl", USER],
    ["kubectl's JSON", JSON.stringify(metalObject(), null, 2)],
  ])("%s", (_, text) => {
    const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    it.each([
      ["a BOM and CRLF", Buffer.from(windows)],
      ["CR alone", Buffer.from(text.replaceAll("\n", "\r"))],
      ["UTF-16LE", Buffer.from(windows, "utf16le")],
      ["UTF-16BE", Buffer.from(windows, "utf16le").swap16()],
    ])("reads the same with %s", (_, bytes) => {
      expect(read(bytes).map(({ props }) => props)).toEqual([read(text)[0].props]);
    });
  });
});
