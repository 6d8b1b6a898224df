import { describe, expect, it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { runRule, testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { knownIssues } from "../../../lib/google/known-issues";
import {
  BARE_METAL_CLUSTERS,
  BARE_METAL_MANUAL,
  bgp,
  cannotCheck,
  CLUSTERS,
  fails,
  machines,
  METAL_LB_POOL,
  onVersion,
  passes,
  update,
  versioned,
  VMWARE_CLUSTERS,
} from "../builders";

const HOSTS = "networkConfig.staticIpConfig.ipBlocks.0.ips";
const HOSTS_PATH = "networkConfig.staticIpConfig.ipBlocks[0].ips";
const ADMIN_HOSTS = "networkConfig.haControlPlaneConfig.controlPlaneIpBlock.ips";
const MANUAL = { "loadBalancer.metalLbConfig": undefined };
const NODE_PORT = "loadBalancer.manualLbConfig.controlPlaneNodePort";
const MULTI_NIC = "networkConfig.multipleNetworkInterfacesConfig.enabled";
const MODE = "binaryAuthorization.evaluationMode";
const DENSITY = "nodeConfig.maxPodsPerNode";
const PROXY = { "proxy.uri": "http://proxy.example.com:3128" };
const ENFORCED = { [MODE]: "PROJECT_SINGLETON_POLICY_ENFORCE" };
const BALANCERS = { [METAL_LB_POOL]: machines("10.30.2.31", "10.30.2.32") };

type Fleet = (version: string) => Input;
const one =
  (kind: SampleName, changes: Props = {}): Fleet =>
  (version) =>
    onVersion(kind, version, changes);
const manual = (kind: SampleName, changes: Props = {}): Fleet => one(kind, { ...BARE_METAL_MANUAL, ...changes });
const named = (length: number): Fleet => manual("bareMetalAdminCluster", { name: "a".repeat(length) });
const withPool =
  (annotations?: Props): Fleet =>
  (version) => ({ ...manual("bareMetalCluster")(version), bareMetalNodePool: { annotations } });
const density =
  (pods?: number): Fleet =>
  (version) => ({ bareMetalAdminCluster: {}, ...onVersion("bareMetalCluster", version, { [DENSITY]: pods }) });
const upgrade =
  (kind: SampleName, minors: number): Fleet =>
  (version) =>
    update(kind, versioned(kind, `1.${Number(version.split(".")[1]) - minors}.0`), versioned(kind, version));

interface Issue {
  /** Words from the issue's description. */
  readonly problem: string;
  readonly path: string;
  readonly affected: readonly Fleet[];
  /** Fleets that come close to the affected ones. */
  readonly spared?: readonly Fleet[];
  /** The ends of each affected span of versions, and their neighbours. */
  readonly inside: readonly [string, ...string[]];
  readonly outside: readonly string[];
}

const ISSUES: Issue[] = [
  {
    problem: "withdrew this release",
    path: "onPremVersion",
    affected: VMWARE_CLUSTERS.map((kind) => one(kind)),
    spared: [manual("bareMetalCluster")],
    inside: ["1.12.7-gke.19"],
    outside: ["1.12.7-gke.18", "1.12.7-gke.20"],
  },
  {
    problem: "a CIDR in an IP block",
    path: `${HOSTS_PATH}[0].ip`,
    affected: VMWARE_CLUSTERS.map((kind) =>
      one(kind, { "networkConfig.staticIpConfig.ipBlocks": [{ ips: [{ ip: "10.20.2.24/30" }] }] }),
    ),
    spared: [one("vmwareCluster")],
    inside: ["1.12.0", "1.12.4", "1.13.0", "1.13.3", "1.14.0"],
    outside: ["1.11.9", "1.12.5", "1.13.4", "1.14.1"],
  },
  {
    problem: "node port is 0",
    path: NODE_PORT,
    affected: [one("vmwareAdminCluster", { ...MANUAL, [NODE_PORT]: 30968 })],
    spared: [
      one("vmwareAdminCluster", { ...MANUAL, [NODE_PORT]: 0 }),
      one("vmwareAdminCluster", { ...MANUAL, [NODE_PORT]: 30968, "controlPlaneNode.replicas": 1 }),
      one("vmwareCluster", { ...MANUAL, [NODE_PORT]: 30968 }),
    ],
    inside: ["1.15.0", "1.15.10", "1.16.0", "1.16.6", "1.28.0", "1.28.200"],
    outside: ["1.14.9", "1.15.11", "1.16.7", "1.28.300"],
  },
  {
    problem: "missing hostnames",
    path: `${HOSTS_PATH}[1].hostname`,
    affected: [one("vmwareCluster", { [HOSTS]: [{ ip: "10.20.2.21" }, { ip: "10.20.2.22" }] })],
    spared: [one("vmwareCluster", { [`${HOSTS}.0.hostname`]: undefined })],
    inside: ["1.16.0", "1.16.5", "1.28.0", "1.28.100-gke.131"],
    outside: ["1.15.11", "1.16.6", "1.28.200"],
  },
  {
    problem: "upper-case hostname",
    path: `${ADMIN_HOSTS}[1].hostname`,
    affected: [one("vmwareAdminCluster", { [`${ADMIN_HOSTS}.1.hostname`]: "Admin-CP-2" })],
    spared: [
      one("vmwareAdminCluster"),
      one("vmwareCluster", { "networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips.0.hostname": "Apps-CP-1" }),
    ],
    inside: ["1.29.0", "1.29.1000", "1.30.0", "1.30.500", "1.31.0", "1.31.100"],
    outside: ["1.28.1400", "1.29.1100", "1.30.600", "1.31.200"],
  },
  {
    problem: "containerd and a proxy",
    path: MULTI_NIC,
    affected: BARE_METAL_CLUSTERS.map((kind) => manual(kind, { [MULTI_NIC]: true, ...PROXY })),
    spared: [
      manual("bareMetalCluster", PROXY),
      manual("bareMetalCluster", { [MULTI_NIC]: true }),
      manual("bareMetalCluster", { [MULTI_NIC]: true, ...PROXY, "nodeConfig.containerRuntime": "DOCKER" }),
    ],
    inside: ["1.10.0", "1.12.9"],
    outside: ["1.9.8", "1.13.0"],
  },
  {
    problem: "more than 48 characters",
    path: "name",
    affected: [named(49)],
    spared: [named(48)],
    inside: ["1.15.0"],
    outside: ["1.14.11", "1.15.3"],
  },
  {
    problem: "more than 45 characters",
    path: "name",
    affected: [named(46)],
    spared: [named(45)],
    inside: ["1.15.1", "1.15.2"],
    outside: ["1.15.0", "1.15.3"],
  },
  {
    problem: "pools are renamed",
    path: "bareMetalVersion",
    affected: [one("bareMetalCluster")],
    spared: [manual("bareMetalCluster"), one("bareMetalAdminCluster")],
    inside: ["1.28.0-gke.435"],
    outside: ["1.16.12", "1.28.100-gke.146"],
  },
  {
    problem: "restart every week",
    path: "bareMetalVersion",
    affected: BARE_METAL_CLUSTERS.map((kind) => one(kind)),
    spared: BARE_METAL_CLUSTERS.flatMap((kind) => [manual(kind), one(kind, bgp())]),
    inside: ["1.16.0", "1.28.1400", "1.29.0", "1.29.700", "1.30.0", "1.30.300"],
    outside: ["1.29.800", "1.30.400", "1.31.0"],
  },
  {
    problem: "Binary Authorization",
    path: MODE,
    affected: [one("bareMetalCluster", { ...ENFORCED, ...BALANCERS })],
    spared: [one("bareMetalCluster", ENFORCED), one("bareMetalCluster", BALANCERS)],
    inside: ["1.29.0", "1.29.1200"],
    outside: ["1.28.1400", "1.30.0"],
  },
  {
    problem: "can hang",
    path: "bareMetalVersion",
    affected: [manual("bareMetalCluster")],
    spared: [manual("bareMetalAdminCluster"), one("vmwareCluster")],
    inside: ["1.30.100-gke.96", "1.30.200", "1.30.300-gke.84"],
    outside: ["1.30.0", "1.30.400"],
  },
  {
    problem: "super-admin.conf",
    path: "bareMetalVersion",
    affected: BARE_METAL_CLUSTERS.map((kind) => one(kind)),
    spared: [one("vmwareCluster")],
    inside: ["1.30.500-gke.126", "1.30.600-gke.68", "1.31.100-gke.136", "1.31.200-gke.58"],
    outside: ["1.30.500-gke.127", "1.30.600-gke.69", "1.31.0-gke.889", "1.31.200-gke.59"],
  },
  {
    problem: "ClusterIP traffic",
    path: "bareMetalVersion",
    affected: BARE_METAL_CLUSTERS.map((kind) => manual(kind)),
    spared: [one("vmwareCluster")],
    inside: ["1.32.0-gke.1087"],
    outside: ["1.31.1200", "1.32.100"],
  },
  {
    problem: "when HAProxy fails",
    path: "bareMetalVersion",
    affected: BARE_METAL_CLUSTERS.map((kind) => one(kind)),
    spared: [manual("bareMetalCluster"), one("bareMetalCluster", bgp())],
    inside: ["1.32.0", "1.32.100-gke.106"],
    outside: ["1.31.1200", "1.32.200"],
  },
  {
    problem: "has no annotations",
    path: "annotations",
    affected: [withPool(), withPool({})],
    spared: [withPool({ team: "platform" })],
    inside: ["1.32.0", "1.32.700", "1.33.0", "1.33.300", "1.34.0"],
    outside: ["1.31.1200", "1.32.800", "1.33.400", "1.34.100"],
  },
  {
    problem: "duplicate secondary addresses",
    path: MULTI_NIC,
    affected: BARE_METAL_CLUSTERS.map((kind) => one(kind, { [MULTI_NIC]: true })),
    spared: [one("bareMetalCluster", { [MULTI_NIC]: false })],
    inside: ["1.34.0", "1.34.900-gke.135"],
    outside: ["1.33.1200", "1.34.1000", "1.35.0"],
  },
  {
    problem: "keeps reconciling",
    path: DENSITY,
    affected: [density(250)],
    spared: [density(110), density()],
    inside: ["1.34.0", "1.34.800", "1.35.0", "1.35.500", "1.36.0"],
    outside: ["1.33.1200", "1.34.900-gke.135", "1.35.600", "1.36.100"],
  },
  {
    problem: "skips a minor",
    path: "bareMetalVersion",
    affected: BARE_METAL_CLUSTERS.map((kind) => upgrade(kind, 2)),
    spared: [
      upgrade("bareMetalCluster", 1),
      one("bareMetalCluster"),
      (version) => ({ ...upgrade("bareMetalCluster", 2)(version), replacedBy: ["name"] }),
    ],
    inside: ["1.34.400", "1.34.500", "1.34.700", "1.34.800", "1.35.400", "1.35.600", "1.36.0-gke.532"],
    outside: ["1.34.300", "1.34.600", "1.34.900", "1.35.300", "1.35.500", "1.35.700", "1.36.100"],
  },
];

// Old releases have several issues at once, so each is picked out of the findings by its description.
describe.each(ISSUES)("known-issues: $problem", ({ problem, path, affected, spared = [], inside, outside }) => {
  const found = (input: Input) =>
    runRule("known-issues", input).findings.filter(({ message }) => message.includes(problem));

  it.each(inside)("is reported on %s", (version) => {
    for (const fleet of affected)
      expect(found(fleet(version))).toMatchObject([{ path, message: expect.stringContaining(`on ${version}, `) }]);
  });

  it.each(outside)("is not reported on %s", (version) => {
    expect(affected.flatMap((fleet) => found(fleet(version)))).toEqual([]);
  });

  it("is not reported for a fleet without its cause", () => {
    expect(spared.length).toBeGreaterThan(0);
    expect(spared.flatMap((fleet) => found(fleet(inside[0])))).toEqual([]);
  });
});

// The rows that have an id of their own have their cases in the files of their platforms.
it("has cases for every known issue that goes by its versions", () => {
  const untested = knownIssues.rows.filter(
    (row) => row.id === row.versions && !ISSUES.some(({ problem }) => row.problem.includes(problem)),
  );
  expect(untested).toEqual([]);
});

testRule(
  "known-issues",
  {
    valid: [
      ...CLUSTERS.flatMap((kind) => [
        passes(`a ${kind} on a release without issues`, onVersion(kind, "1.36.100-gke.144")),
        cannotCheck(`a ${kind} on an unknown version`, onVersion(kind, unknown)),
      ]),
      passes(
        "an unknown setting on a release that it cannot harm",
        onVersion("bareMetalCluster", "1.35.0", { [MULTI_NIC]: unknown }),
      ),
      cannotCheck(
        "an unknown setting on an affected release",
        onVersion("bareMetalCluster", "1.34.0", { [MULTI_NIC]: unknown }),
      ),
    ],
    invalid: [
      {
        name: "each issue of one release",
        ...onVersion("bareMetalCluster", "1.32.0"),
        findings: [
          { path: "bareMetalVersion", message: "on 1.32.0, ClusterIP traffic between nodes can fail (affects 1.32.0)" },
          { path: "bareMetalVersion", message: "when HAProxy fails (affects 1.32.0 - 1.32.100)" },
        ],
      },
      fails(
        "a pool's issue with the cluster's name",
        withPool()("1.33.0"),
        "annotations",
        'on 1.33.0, the version of user cluster "metal-apps"',
      ),
    ],
  },
  it,
);
