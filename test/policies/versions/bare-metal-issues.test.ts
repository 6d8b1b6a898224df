import { describe, expect, it } from "vitest";
import { bareMetalIssues } from "../../../lib/google/known-issues/bare-metal";
import { readText } from "../../../lib/inputs/read-input";
import { runRule, type Input } from "../../../lib/testing";
import { fileSamples } from "../../../lib/testing/file-samples";
import { withChanges } from "../../../lib/testing/scenario";
import type { Props } from "../../../lib/util/objects";
import { BARE_METAL_MANUAL, bgp, machines, onVersion, update } from "../builders";

type Fleet = (version: string) => Input;

const on = (version: string, changes: Props): Props => ({ "spec.anthosBareMetalVersion": version, ...changes });
const minorBefore = (version: string): string =>
  version.startsWith("1.28.") ? "1.16.0" : `1.${Number(version.split(".")[1]) - 1}.0`;

/** The file samples have no header, so a file with one is read from its text. A key `header` holds it. */
function read({ header, ...changes }: Props) {
  const documents = [header, withChanges(fileSamples.bmctlCluster, changes)].filter(Boolean);
  return readText(documents.map((one) => `---\n${JSON.stringify(one)}\n`).join(""), {}).resources;
}

function changeOf(before: Props, after: Props): Input {
  const [predecessor] = read(before);
  return { resources: read(after).map((one) => ({ ...one, predecessor, fate: "updated" })) };
}

const api =
  (changes: Props = {}): Fleet =>
  (version) =>
    onVersion("bareMetalCluster", version, changes);
const apiUpgrade: Fleet = (version) =>
  update("bareMetalCluster", { bareMetalVersion: minorBefore(version) }, { bareMetalVersion: version });
const file =
  (changes: Props = {}): Fleet =>
  (version) => ({ bmctlCluster: on(version, changes) });
const updated =
  (before: Props, after = before): Fleet =>
  (version) =>
    changeOf(on(version, before), on(version, after));
const upgraded =
  (before: Props = {}, after = before): Fleet =>
  (version) =>
    changeOf(on(minorBefore(version), before), on(version, after));
const withWorkers =
  (length: number): Fleet =>
  (version) => ({
    ...api()(version),
    bareMetalNodePool: { nodePoolConfig: machines(...Array.from({ length }, (_, host) => `10.30.3.${host + 1}`)) },
  });

const DUAL_STACK = { "networkConfig.islandModeCidr.serviceAddressCidrBlocks": ["10.96.0.0/20", "fd00:5::/112"] };
const GATEWAY = { "networkConfig.advancedNetworking": true };
const LOGGING_KEY = { header: { cloudOperationsServiceAccountKeyPath: "logging.json" } };
const endpoint = "https://mirror.example.com";
const auditOff = (isOff: boolean): Props => ({ "spec.clusterOperations.disableCloudAuditLogging": isOff });
const controlPlane = (...hosts: number[]): Props => ({
  "spec.controlPlane.nodePoolSpec.nodes": hosts.map((host) => ({ address: `10.30.2.${host}` })),
});
const mirror = (fields: Props = {}): Props => ({ "spec.nodeConfig.registryMirrors": [{ endpoint, ...fields }] });
const mirrorInHeader = (fields: Props = {}): Props => ({ header: { registryMirrors: [{ endpoint, ...fields }] } });
const caIn = (namespace?: string): Props => mirror({ caCertSecretRef: { name: "ca", namespace } });
const [ONE_HOST, TWO_HOSTS] = [{ hosts: ["gcr.io"] }, { hosts: ["gcr.io", "quay.io"] }];

type Case = [id: string, inside: string, outside: string, affected: Fleet[], spared: Fleet[]];

const ofUpgrade = (id: string, inside: string, outside: string): Case => [
  id,
  inside,
  outside,
  [upgraded(), apiUpgrade],
  [file(), updated({})],
];

const CASES: Case[] = [
  ["bgp-many-routes", "1.28.1400", "1.29.0", [api(bgp()), file({ beside: [{ kind: "BGPPeer" }] })], [api(), file()]],
  [
    "snapshot-login-user",
    "1.30.1200",
    "1.31.0",
    [api({ "nodeAccessConfig.loginUser": "ops" })],
    [api({ "nodeAccessConfig.loginUser": "root" }), file()],
  ],
  [
    "ipv6-service-crash",
    "1.28.1400",
    "1.29.0",
    [api(DUAL_STACK)],
    [api(), api({ ...DUAL_STACK, ...BARE_METAL_MANUAL })],
  ],
  [
    "health-check-removed-node",
    "1.28.0",
    "1.28.100",
    [updated({}, controlPlane(11, 12))],
    [
      updated(controlPlane(11, 12), {}),
      updated({}, { ...controlPlane(11, 12), "spec.periodicHealthCheck.enable": false }),
    ],
  ],
  [
    "ipam-selinux",
    "1.29.1200",
    "1.30.0",
    [
      api(DUAL_STACK),
      file({ "spec.clusterNetwork.flatIPv4": true }),
      api({ annotations: { "preview.baremetal.cluster.gke.io/multi-networking": "enable" } }),
    ],
    [api(), file()],
  ],
  ["state-metrics-memory", "1.28.1400", "1.29.0", [withWorkers(51)], [withWorkers(50)]],
  [
    "proxy-variables",
    "1.28.200",
    "1.28.300",
    [file({ "spec.proxy.url": "http://proxy.example.com:3128" })],
    [file(), api({ "proxy.uri": "http://proxy.example.com:3128" })],
  ],
  [
    "binary-authorization-placement",
    "1.28.400",
    "1.28.500",
    [api({ "binaryAuthorization.evaluationMode": "PROJECT_SINGLETON_POLICY_ENFORCE" })],
    [api({ "binaryAuthorization.evaluationMode": "DISABLED" })],
  ],
  ofUpgrade("audit-log-owner", "1.28.0-gke.435", "1.28.100-gke.146"),
  ["cilium-operator-permissions", "1.28.0-gke.435", "1.28.100", [api(), file()], []],
  ["bootstrap-reachability", "1.28.100", "1.28.200", [file({ "spec.type": "hybrid" })], [file()]],
  ["rhel-iptables", "1.28.200", "1.28.300", [api(), file()], []],
  ["stale-egress-policy", "1.28.200", "1.28.300", [api(GATEWAY)], [api()]],
  ofUpgrade("stored-versions", "1.28.300", "1.28.400"),
  ["upgrade-reachability", "1.28.500", "1.28.600", [upgraded()], [file(), apiUpgrade]],
  ["inotify-preflight", "1.29.200", "1.29.300", [api(), file()], []],
  ofUpgrade("terminating-pods", "1.29.500", "1.29.600"),
  [
    "etcd-events-member",
    "1.28.1400",
    "1.29.0",
    [updated({}, controlPlane(11, 12)), updated(controlPlane(11, 12), {})],
    [updated({})],
  ],
  [
    "mirror-hosts",
    "1.30.400",
    "1.30.500-gke.126",
    [
      updated(mirror(ONE_HOST), mirror(TWO_HOSTS)),
      updated(mirror(), mirror(ONE_HOST)),
      updated(mirrorInHeader(ONE_HOST), mirrorInHeader(TWO_HOSTS)),
    ],
    [
      updated(mirror(ONE_HOST)),
      updated({}, mirror(ONE_HOST)),
      updated(mirror(ONE_HOST), mirror({ ...TWO_HOSTS, endpoint: "https://other.example.com" })),
    ],
  ],
  ofUpgrade("network-definitions", "1.29.200", "1.29.300"),
  ["bgp-many-services", "1.30.1200", "1.31.0", [api(bgp())], [api()]],
  [
    "audit-logging-on",
    "1.32.300",
    "1.32.400",
    [updated(auditOff(true), auditOff(false)), updated(auditOff(true), {})],
    [updated({}, auditOff(false)), updated({}, auditOff(true)), upgraded(auditOff(true), {}), file(auditOff(false))],
  ],
  [
    "audit-logging-change",
    "1.31.700",
    "1.31.800",
    [updated({}, auditOff(true)), upgraded(auditOff(true), {})],
    [updated(auditOff(true)), updated(auditOff(true), {}), upgraded(auditOff(true))],
  ],
  ofUpgrade("frozen-cgroups", "1.30.100", "1.30.200"),
  [
    "preflight-crash",
    "1.30.400",
    "1.30.500",
    [upgraded(), apiUpgrade, file()],
    [updated({}), upgraded({ "spec.bypassPreflightCheck": true })],
  ],
  [
    "update-operations-key",
    "1.30.1200",
    "1.31.0",
    [updated(LOGGING_KEY, { ...LOGGING_KEY, "spec.clusterNetwork.bundledIngress": false })],
    [updated({}), upgraded(LOGGING_KEY), updated({ ...LOGGING_KEY, "spec.type": "hybrid" })],
  ],
  [
    "mirror-preflight",
    "1.32.200",
    "1.32.300",
    [upgraded(mirror()), upgraded(mirrorInHeader())],
    [upgraded(), apiUpgrade, updated(mirror())],
  ],
  ["worker-hostname", "1.34.0", "1.34.100", [upgraded(), apiUpgrade], [file(), upgraded({ "spec.type": "admin" })]],
  ["egress-cordon", "1.34.0", "1.34.100", [api(GATEWAY)], [api()]],
  ofUpgrade("containerd-restart", "1.34.400", "1.34.500-gke.108"),
  ["ipv6-egress", "1.35.300", "1.35.400", [api(DUAL_STACK)], [api()]],
  [
    "registry-secret-namespace",
    "1.35.600",
    "1.35.700",
    [
      upgraded(caIn("platform")),
      upgraded({
        "spec.nodeConfig.privateRegistries": [
          { host: "registry.example.com", pullCredentialSecretRef: { name: "pull", namespace: "platform" } },
        ],
      }),
    ],
    [
      updated(caIn("platform")),
      upgraded(caIn()),
      upgraded(caIn("anthos-creds")),
      upgraded(caIn("cluster-metal-apps")),
      upgraded({ ...caIn("platform"), "metadata.namespace": "platform" }),
    ],
  ],
  ["tolerated-drain", "1.30.400", "1.30.500", [apiUpgrade], [api()]],
  [
    "reused-name",
    "1.34.400",
    "1.34.500",
    [(version) => ({ ...apiUpgrade(version), replacedBy: ["location"] })],
    [apiUpgrade, api()],
  ],
];

describe.each(CASES)("the bare metal issue %s", (id, inside, outside, affected, spared) => {
  const problem = bareMetalIssues.find((row) => row.id === id)?.problem ?? id;
  const levels = (version: string, fleets: Fleet[]) =>
    fleets.map((fleet) =>
      ["known-issues", "known-failures"]
        .flatMap((rule) => runRule(rule, fleet(version)).findings)
        .filter(({ message }) => message.includes(problem))
        .map(({ level }) => level),
    );

  it(`is reported once on ${inside}`, () => {
    const level = id === "audit-logging-on" ? "mandatory" : "advisory";
    expect(levels(inside, affected)).toEqual(affected.map(() => [level]));
  });

  it(`is not reported on ${outside}, or without its cause`, () => {
    expect(levels(outside, affected)).toEqual(affected.map(() => []));
    expect(levels(inside, spared)).toEqual(spared.map(() => []));
  });
});

it("has a case for every bare metal issue with an id that a rule reports", () => {
  const ids = bareMetalIssues.flatMap(({ id, onlyInRoutes }) => (id && !onlyInRoutes ? id : []));
  expect(CASES.map(([id]) => id)).toEqual(ids);
});
