import { it } from "vitest";
import { testRule } from "../../lib/testing";
import { blocks, passes, warns } from "../policies/builders";
import { BGP, bmctl, cidrConfig, FLAT, gateways, gkectl, METAL_ADMIN, metalOn, nodePool, nodes } from "./support";

// What the rules of all inputs do in a bmctl file.

const POOL = "spec.controlPlane.nodePoolSpec";
const MANUAL = { "spec.loadBalancer.mode": "manual", "spec.loadBalancer.addressPools": undefined };
const PARALLEL = "spec.upgradeStrategy.parallelUpgrade";
const parallel = (size, parallelUpgrade) =>
  bmctl(
    {},
    nodePool({
      nodes: nodes(...Array.from({ length: size }, (_, at) => `10.30.3.${at + 1}`)),
      upgradeStrategy: { parallelUpgrade },
    }),
  );
const FIRST_UID = "spec.clusterSecurity.startUIDRangeRootlessContainers";
const taint = (effect) => bmctl({}, nodePool({ taints: [{ key: "gpu", effect }] }));
const DENSITY = "spec.nodeConfig.podDensity.maxPodsPerNode";
const oneNode = (type, most) => bmctl({ "spec.type": type, [`${POOL}.nodes`]: nodes("10.30.2.11"), [DENSITY]: most });
const poolOn = (own, cluster) =>
  bmctl(metalOn(cluster), nodePool({ anthosBareMetalVersion: own && `${own}.100-gke.1` }));
const ONE_WORKER = nodePool({ nodes: nodes("10.30.2.21") });
const NO_INGRESS = { "spec.loadBalancer.vips.ingressVIP": undefined };
const RUNTIME = "spec.nodeConfig.containerRuntime";
const change = (before, after) => ({ before: bmctl(before), ...bmctl(after) });
const secondAddress = (k8sIP, address = "10.30.2.21") => ({ beside: [nodePool({ nodes: [{ address, k8sIP }] })] });

testRule(
  "node-settings",
  {
    valid: [
      passes("linux", bmctl({ [`${POOL}.operatingSystem`]: "linux" })),
      ...[
        [1, 1],
        [5, 2],
        [40, 15],
      ].map(([size, concurrentNodes]) =>
        passes(`${concurrentNodes} of ${size} at once`, parallel(size, { concurrentNodes })),
      ),
      passes("just enough nodes", parallel(4, { concurrentNodes: 2, minimumAvailableNodes: 2 })),
      ...[1000, 57000].map((id) => passes(`user id ${id}`, bmctl({ [FIRST_UID]: id }))),
    ],
    invalid: [
      blocks("windows", bmctl({ [`${POOL}.operatingSystem`]: "windows" }), `${POOL}.operatingSystem`, "Use linux."),
      blocks(
        "a negative rate",
        bmctl({ [`${POOL}.kubeletConfig.registryPullQPS`]: -1 }),
        `${POOL}.kubeletConfig.registryPullQPS`,
        "-1",
      ),
      ...[
        [5, 3],
        [40, 16],
      ].map(([size, concurrentNodes]) =>
        blocks(
          `${concurrentNodes} of ${size} at once`,
          parallel(size, { concurrentNodes }),
          `${PARALLEL}.concurrentNodes`,
          ` ${concurrentNodes - 1}`,
        ),
      ),
      blocks(
        "too few nodes",
        parallel(4, { concurrentNodes: 2, minimumAvailableNodes: 3 }),
        `${PARALLEL}.minimumAvailableNodes`,
        "4 nodes",
      ),
      ...[999, 57001].map((id) => blocks(`user id ${id}`, bmctl({ [FIRST_UID]: id }), FIRST_UID, "outside")),
    ],
  },
  it,
);

testRule(
  "taint-effect",
  {
    valid: [...["NoSchedule", "PreferNoSchedule", "NoExecute"].map((effect) => passes(effect, taint(effect)))],
    invalid: [
      warns("the API's spelling", taint("NO_SCHEDULE"), "spec.taints[0].effect", "Use NoSchedule."),
      blocks("lower case", taint("noexecute"), "spec.taints[0].effect", "Use NoExecute."),
      blocks(
        "an effect that is not allowed",
        { ...taint("NoSchedule"), options: { allowedEffects: ["NO_EXECUTE"] } },
        "spec.taints[0].effect",
        /"NoSchedule".*Use NoExecute/,
      ),
    ],
  },
  it,
);

testRule(
  "worker-count",
  {
    valid: [
      passes(
        "a load balancer node as a worker",
        bmctl({ "spec.loadBalancer.nodePoolSpec.nodes": nodes("10.30.2.31") }, ONE_WORKER),
      ),
      passes("an edge control plane as workers", bmctl({ "spec.profile": "edge" }, ONE_WORKER)),
    ],
    invalid: [
      { name: "one worker", ...bmctl({}, ONE_WORKER), findings: ["1 untainted worker"] },
      { name: "tainted workers", ...taint("NoSchedule"), findings: ["0 untainted workers"] },
    ],
  },
  it,
);

testRule(
  "references",
  {
    valid: [
      passes("a pool of a hybrid cluster", bmctl({ "spec.type": "hybrid" }, nodePool())),
      passes("a BGP peer of any name", bmctl({}, { kind: "BGPPeer", metadata: { name: "router" } })),
    ],
    invalid: [
      blocks(
        "a pool of an admin cluster",
        bmctl({ "spec.type": "admin" }, nodePool()),
        "spec.clusterName",
        "cannot have a node pool",
      ),
      blocks(
        "another cluster's name",
        bmctl({}, nodePool({ clusterName: "other" })),
        "spec.clusterName",
        'is not "metal-apps"',
      ),
      blocks(
        "another namespace",
        bmctl({}, nodePool({}, { namespace: "other" })),
        "metadata.namespace",
        "cluster-metal-apps",
      ),
      blocks(
        "a BGP peer elsewhere",
        bmctl({}, { kind: "BGPPeer", metadata: { namespace: "other" } }),
        "BGPPeer.metadata.namespace",
        "cluster-metal-apps",
      ),
      blocks(
        "a named FlatIPMode",
        bmctl({}, { kind: "FlatIPMode", metadata: { name: "flat" } }),
        "FlatIPMode.metadata.name",
        '"default"',
      ),
      ...["BGPLoadBalancer"].map((kind) =>
        warns(`a named ${kind}`, bmctl({}, { kind, metadata: { name: "own" } }), `${kind}.metadata.name`, '"default"'),
      ),
    ],
  },
  it,
);

testRule(
  "proxy",
  {
    valid: [passes("credentials", bmctl({ "spec.proxy.url": "http://svc:word@proxy.example.com:3128" }))],
    invalid: [
      blocks("no scheme", bmctl({ "spec.proxy.url": "proxy.example.com:3128" }), "spec.proxy.url", "no scheme"),
      warns("no port", bmctl({ "spec.proxy.url": "http://proxy.example.com" }), "spec.proxy.url", "no port"),
    ],
  },
  it,
);

testRule(
  "names",
  {
    valid: [passes("40 characters", bmctl({ "metadata.name": "a".repeat(40) }))],
    invalid: [
      warns("41 characters", bmctl({ "metadata.name": "a".repeat(41) }), "metadata.name", "41 characters"),
      blocks("capitals", bmctl({ "metadata.name": "Apps" }), "metadata.name", "lower-case"),
    ],
  },
  it,
);

testRule(
  "admin-users",
  {
    valid: [passes("no accounts", { ...bmctl(), ...gkectl() })],
    invalid: [
      {
        name: "another domain",
        ...bmctl({ "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts": ["ops@example.org"] }),
        options: { allowedDomains: ["example.com"] },
        findings: [{ path: "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts[0]" }],
      },
    ],
  },
  it,
);

testRule(
  "skipped-preflight",
  {
    valid: [passes("checks", bmctl({ "spec.bypassPreflightCheck": false }))],
    invalid: [warns("a bypass", bmctl({ "spec.bypassPreflightCheck": true }), "spec.bypassPreflightCheck", "skips")],
  },
  it,
);

testRule(
  "max-pods-per-node",
  {
    valid: [passes("63 on a user cluster", oneNode("user", 63)), passes("64 on a hybrid one", oneNode("hybrid", 64))],
    invalid: [
      ...["admin", "hybrid", "standalone"].map((type) =>
        blocks(`63 on type ${type}`, oneNode(type, 63), DENSITY, "64"),
      ),
    ],
  },
  it,
);

testRule(
  "risky-ranges",
  {
    valid: [
      passes(
        "a user cluster in the bootstrap range",
        bmctl({ ...metalOn("1.33"), [`${POOL}.nodes`]: nodes("192.168.122.5") }),
      ),
    ],
    invalid: [
      ...["hybrid", "standalone"].map((type) => ({
        name: `type ${type} there`,
        ...bmctl({ ...metalOn("1.33"), "spec.type": type, [`${POOL}.nodes`]: nodes("192.168.122.5") }),
        findings: ["192.168.122.0/24"],
      })),
    ],
  },
  it,
);

testRule(
  "version-skew",
  {
    valid: [
      passes("a pool that follows its cluster", poolOn("", "1.33")),
      passes("two minors behind 1.29", poolOn("1.16", "1.29")),
      passes("one behind 1.28", poolOn("1.16", "1.28")),
    ],
    invalid: [
      blocks("three behind", poolOn("1.30", "1.33"), "spec.anthosBareMetalVersion", "3 minors"),
      blocks("a pool ahead", poolOn("1.34", "1.33"), "spec.anthosBareMetalVersion", "later minor"),
      warns("two behind 1.28", poolOn("1.15", "1.28"), "spec.anthosBareMetalVersion", "preview"),
      blocks("two behind 1.16", poolOn("1.14", "1.16"), "spec.anthosBareMetalVersion", "2 minors"),
    ],
  },
  it,
);

testRule(
  "version-features",
  {
    valid: [
      passes("BGP on an old admin cluster", bmctl({ ...METAL_ADMIN, ...BGP, ...metalOn("1.30") })),
      passes("Docker on 1.12", bmctl({ ...metalOn("1.12"), [RUNTIME]: "docker" })),
      passes("no ingress on 1.13", bmctl({ ...metalOn("1.13"), "spec.clusterNetwork.bundledIngress": false })),
      passes(
        "a control plane mode on 1.32",
        bmctl({ ...metalOn("1.32"), "spec.controlPlane.loadBalancer.mode": "bundled" }),
      ),
      passes(
        "interfaces on a hybrid cluster",
        bmctl({ ...metalOn("1.33"), "spec.type": "hybrid", "spec.clusterNetwork.multipleNetworkInterfaces": true }),
      ),
    ],
    invalid: [
      warns("Docker on 1.13", bmctl({ ...metalOn("1.13"), [RUNTIME]: "docker" }), RUNTIME, /"docker".*Use containerd/),
      blocks(
        "no ingress on 1.12",
        bmctl({ ...metalOn("1.12"), "spec.clusterNetwork.bundledIngress": false }),
        "spec.clusterNetwork.bundledIngress",
        "from 1.13",
      ),
      blocks(
        "a control plane mode on 1.31",
        bmctl({ ...metalOn("1.31"), "spec.controlPlane.loadBalancer.mode": "bundled" }),
        "spec.controlPlane.loadBalancer",
        "from 1.32",
      ),
      blocks(
        "interfaces on an admin cluster",
        bmctl({ ...METAL_ADMIN, ...metalOn("1.33"), "spec.clusterNetwork.multipleNetworkInterfaces": true }),
        "spec.clusterNetwork.multipleNetworkInterfaces",
        "from 1.34",
      ),
    ],
  },
  it,
);

testRule(
  "load-balancer-mode",
  {
    valid: [
      passes("manual throughout", bmctl({ ...MANUAL, "spec.controlPlane.loadBalancer.mode": "manual" })),
      passes("no VIP without ingress", bmctl({ ...NO_INGRESS, "spec.clusterNetwork.bundledIngress": false })),
    ],
    invalid: [
      blocks("no ingress VIP", bmctl(NO_INGRESS), "spec.loadBalancer.vips.ingressVIP", "needs an ingress VIP"),
      warns(
        "none on a hybrid cluster",
        bmctl({ ...NO_INGRESS, "spec.type": "hybrid" }),
        "spec.loadBalancer.vips.ingressVIP",
        "needs an ingress VIP",
      ),
      blocks(
        "pools in manual mode",
        bmctl({ "spec.loadBalancer.mode": "manual" }),
        "spec.loadBalancer.addressPools",
        "no address pools",
      ),
      warns(
        "nodes in manual mode",
        bmctl({ ...MANUAL, "spec.loadBalancer.nodePoolSpec.nodes": nodes("10.30.2.31") }),
        "spec.loadBalancer.nodePoolSpec",
        "no node pool",
      ),
      blocks(
        "a manual control plane alone",
        bmctl({ "spec.controlPlane.loadBalancer.mode": "manual" }),
        "spec.controlPlane.loadBalancer.mode",
        "manual too",
      ),
    ],
  },
  it,
);

testRule(
  "address-pools",
  {
    valid: [passes("floating IPs beside the pool", bmctl(BGP, gateways("10.30.2.99", "10.30.2.120")))],
    invalid: [
      blocks(
        "no pool",
        bmctl({ "spec.loadBalancer.addressPools": undefined }),
        "spec.loadBalancer.addressPools",
        "no address pool",
      ),
      warns(
        "no pool and no ingress VIP",
        bmctl({ ...NO_INGRESS, "spec.type": "standalone", "spec.loadBalancer.addressPools": undefined }),
        "spec.loadBalancer.addressPools",
        "no address pool",
      ),
      blocks(
        "an en dash",
        bmctl({ "spec.loadBalancer.addressPools.0.addresses": ["10.30.2.100\u201310.30.2.119"] }),
        "spec.loadBalancer.addressPools[0].addresses[0]",
        "typographic dash",
      ),
      { name: "a floating IP in the pool", ...bmctl(BGP, gateways("10.30.2.119")), findings: ["10.30.2.119"] },
      { name: "a second address in the pool", ...bmctl(secondAddress("10.30.2.119")), findings: ["10.30.2.119"] },
    ],
  },
  it,
);

testRule(
  "bgp-peers",
  {
    valid: [
      passes("two floating IPs", bmctl(BGP, gateways("10.30.2.5", "10.30.2.6"))),
      passes("an admin cluster without any", bmctl({ ...METAL_ADMIN, ...BGP })),
    ],
    invalid: [
      blocks("none", bmctl(BGP, nodePool()), "spec.loadBalancer.type", "0 floating IPs"),
      warns("one", bmctl(BGP, gateways("10.30.2.5")), "spec.loadBalancer.type", "1 floating IP"),
      warns(
        "no advanced networking",
        bmctl({ ...METAL_ADMIN, ...BGP, "spec.clusterNetwork.advancedNetworking": undefined }),
        "spec.clusterNetwork.advancedNetworking",
        "needs advanced",
      ),
    ],
  },
  it,
);

testRule(
  "address-unique",
  {
    valid: [
      passes("a second address that repeats the first", bmctl(secondAddress("10.30.2.21"))),
      passes("a flat range apart", bmctl(FLAT, cidrConfig("10.31.0.0/16"))),
    ],
    invalid: [
      { name: "a second address of another node", ...bmctl(secondAddress("10.30.2.11")), findings: ["10.30.2.11"] },
      { name: "a flat range over a node", ...bmctl(FLAT, cidrConfig("10.30.2.12/32")), findings: ["flat pod range"] },
    ],
  },
  it,
);

testRule(
  "address-syntax",
  {
    valid: [passes("a second address", bmctl(secondAddress("10.30.9.1")))],
    invalid: [blocks("a short one", bmctl(secondAddress("10.30.9")), "spec.nodes[0].k8sIP", "10.30.9")],
  },
  it,
);

testRule(
  "immutable-fields",
  {
    valid: [
      passes(
        "defaults written out",
        change(
          {},
          {
            "spec.profile": "default",
            "spec.gkeConnect.location": "global",
            "spec.clusterNetwork.flatIPv4": false,
            [DENSITY]: 110,
          },
        ),
      ),
      passes("another proxy", change({ "spec.proxy.url": "http://a:1" }, { "spec.proxy.url": "http://b:1" })),
      passes("a replaced node", change(secondAddress("10.30.9.1"), secondAddress("10.30.9.2", "10.30.2.22"))),
      passes(
        "a load balancer pool added from 1.32",
        change({}, { "spec.loadBalancer.nodePoolSpec.nodes": nodes("10.30.2.31") }),
      ),
    ],
    invalid: [
      ...Object.entries({
        "spec.type": "hybrid",
        "spec.profile": "edge",
        "spec.gkeConnect.projectID": "other",
        "spec.gkeConnect.location": "us-west1",
        "spec.clusterNetwork.flatIPv4": true,
        "spec.clusterNetwork.pods.cidrBlocks": ["192.168.0.0/17"],
        "spec.loadBalancer.ports.controlPlaneLBPort": 444,
        "spec.storage.lvpShare.path": "/mnt/other",
        [DENSITY]: 250,
      }).map(([path, value]) => blocks(`another ${path}`, change({}, { [path]: value }), path, "cannot change")),
      blocks(
        "another second address",
        change(secondAddress("10.30.9.1"), secondAddress("10.30.9.2")),
        "spec.nodes[0].k8sIP",
        'from "10.30.9.1" to "10.30.9.2"',
      ),
      blocks(
        "an admin cluster's repository",
        change(
          { ...METAL_ADMIN, "spec.osEnvironmentConfig.addPackageRepo": true },
          { ...METAL_ADMIN, "spec.osEnvironmentConfig.addPackageRepo": false },
        ),
        "spec.osEnvironmentConfig.addPackageRepo",
        "from true to false",
      ),
      blocks(
        "another slice",
        change({ beside: [cidrConfig("192.168.0.0/16")] }, { beside: [cidrConfig("192.168.0.0/16", 23)] }),
        "ClusterCIDRConfig.spec.ipv4.perNodeMaskSize",
        "from 24 to 23",
      ),
    ],
  },
  it,
);
