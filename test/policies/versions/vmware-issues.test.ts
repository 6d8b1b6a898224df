import { describe, expect, it } from "vitest";
import { vmwareIssues } from "../../../lib/google/known-issues/vmware";
import { runRule, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { update } from "../builders";

const user = (version: string, changes: Props = {}): Props => ({ gkeOnPremVersion: version, ...changes });
const admin = (version: string, changes: Props = {}): Props => ({
  kind: "AdminCluster",
  name: "vsphere-admin",
  bundlePath: `gke-onprem-vsphere-${version}-gke.1-full.tgz`,
  gkeOnPremVersion: undefined,
  enableDataplaneV2: undefined,
  masterNode: undefined,
  nodePools: undefined,
  "adminMaster.replicas": 3,
  ...changes,
});

const files = (...clusters: Props[]): Input => ({ gkectlCluster: clusters });
/** The clusters beside the changed one stay as they are. */
const change = (before: Props, after: Props, ...beside: Props[]): Input => ({
  ...files(after, ...beside),
  before: files(before, ...beside),
});

/** Gives a cluster's declaration, or a change to it, on a version and with some settings. */
type Fleet = (version: string, settings: Props) => Input;
type Kind = typeof user;

const declared =
  (kind: Kind): Fleet =>
  (version, settings) =>
    files(kind(version, settings));
const updated =
  (kind: Kind, from: Props, to: Props = {}): Fleet =>
  (version, settings) =>
    change(kind(version, { ...settings, ...from }), kind(version, { ...settings, ...to }));
const upgraded =
  (kind: Kind, old: string, from: Props = {}, to: Props = {}): Fleet =>
  (version, settings) =>
    change(kind(old, { ...settings, ...from }), kind(version, { ...settings, ...to }));

const [PLAIN, ADVANCED] = [{ enableAdvancedCluster: false }, { enableAdvancedCluster: true }];
const [KUBECEPTION, V2] = [{ enableControlplaneV2: false }, { enableControlplaneV2: true }];
const ONE_ADMIN_NODE = { "adminMaster.replicas": 1 };
const ONE_USER_NODE = { "masterNode.replicas": 1 };
const NO_REPAIR = { "autoRepair.enabled": false };
const NO_INGRESS = { disableBundledIngress: true };
const GATEWAY = { advancedNetworking: true };
const COS_POOL = { "nodePools.0.osImageType": "cos_cgv2" };
const DHCP = { "network.ipMode": { type: "dhcp" } };
const PROXY = { "proxy.url": "http://proxy.example.com:3128" };
const SEESAW = { "loadBalancer.kind": "Seesaw", "loadBalancer.seesaw.ipBlockFilePath": "seesaw.yaml" };
const HELD = { "nodePools.0.gkeOnPremVersion": "1.32.700" };
const VPC = { "stackdriver.enableVPC": true };
const ENCRYPTED = { secretsEncryption: { mode: "GeneratedKey", generatedKey: { keyVersion: 1 } } };
const DECRYPTED = { ...ENCRYPTED, "secretsEncryption.generatedKey.disabled": true };

const converted = (kind: Kind, old = "1.32.700"): Fleet => upgraded(kind, old, PLAIN, ADVANCED);
const toV2 = updated(user, KUBECEPTION, V2);
const toHa = updated(admin, ONE_ADMIN_NODE);

/** Each has a row's id, a fleet with settings, a version that meets the issue and the nearest that does not. */
const CASES: [id: string, fleet: Fleet, settings: Props, inside: string, outside: string][] = [
  ["cos-after-host-failure", declared(user), { ...COS_POOL, ...NO_REPAIR }, "1.35.600", "1.6.0"],
  ["cos-after-host-failure", declared(admin), { osImageType: "cos", ...NO_REPAIR }, "1.30.0", "1.6.0"],
  ["dhcp-lease-released", declared(user), DHCP, "1.32.1200", "1.33.0"],
  ["dhcp-lease-released", declared(admin), { ...DHCP, ...ONE_ADMIN_NODE }, "1.28.0", "1.33.0"],
  ["check-config-without-ingress", declared(user), NO_INGRESS, "1.34.300", "1.34.400"],
  ["own-vcenter-account", declared(user), { ...V2, "vCenter.credentials.fileRef.entry": "apps" }, "1.28.0", "1.28.100"],
  ["idle-egress-connections", declared(user), GATEWAY, "1.28.0", "1.28.100"],
  [
    "node-ports-without-ingress",
    declared(user),
    { ...NO_INGRESS, "loadBalancer.kind": "ManualLB" },
    "1.29.900",
    "1.30.0",
  ],
  ["forward-mode-not-applied", updated(user, {}, { "dataplaneV2.forwardMode": "dsr" }), {}, "1.30.0", "1.30.100"],
  ["secrets-stay-encrypted", updated(user, ENCRYPTED, DECRYPTED), KUBECEPTION, "1.30.200", "1.30.300"],
  ["old-admin-certificates", upgraded(admin, "1.16.8"), {}, "1.28.500", "1.28.600"],
  ["ha-admin-address-count", declared(admin), {}, "1.29.0", "1.29.100"],
  ["missing-cni-plugins", declared(user), { multipleNetworkInterfaces: true }, "1.29.100", "1.29.200"],
  [
    "binary-authorization-race",
    declared(user),
    { "binaryAuthorization.evaluationMode": "project_singleton_policy_enforce" },
    "1.28.600",
    "1.28.700",
  ],
  [
    "ingress-vip-removed",
    updated(user, {}, { ...NO_INGRESS, "loadBalancer.vips.ingressVIP": undefined }),
    {},
    "1.30.900",
    "1.31.0",
  ],
  [
    "seesaw-in-admin-upgrade",
    (version, settings) => change(admin("1.30.0"), admin("1.31.0"), user(version, settings)),
    SEESAW,
    "1.30.1000",
    "1.30.1100",
  ],
  [
    "metrics-budget-after-migration",
    (version) => change(user(version, KUBECEPTION), user(version, V2), admin(version)),
    {},
    "1.29.0",
    "1.29.100",
  ],
  ["connect-after-ha-migration", toHa, {}, "1.29.100", "1.29.200"],
  ["old-key-in-ha-migration", toHa, ENCRYPTED, "1.30.100", "1.30.200"],
  ["metallb-in-ha-migration", toHa, NO_REPAIR, "1.31.0", "1.31.100"],
  ["gateway-api-and-ingress", declared(user), {}, "1.31.100", "1.31.200"],
  ["encryption-in-migration", toV2, ENCRYPTED, "1.30.900", "1.31.0"],
  ["encryption-in-migration", updated(user, { ...KUBECEPTION, ...ENCRYPTED }, V2), {}, "1.29.0", "1.31.0"],
  ["former-encryption-in-migration", toV2, DECRYPTED, "1.30.900", "1.31.0"],
  ["host-groups-dropped", updated(user, { "nodePools.0.vsphere.hostgroups": ["rack-1"] }), {}, "1.31.900", "1.32.0"],
  [
    "datastore-in-migration",
    toV2,
    { "masterNode.vsphere.datastore": "fast", "vCenter.cluster": "other" },
    "1.29.0",
    "1.28.900",
  ],
  [
    "vcenter-emptied",
    (onPremVersion) =>
      update("vmwareCluster", { onPremVersion, "vcenter.datastore": "fast" }, { onPremVersion, vcenter: undefined }),
    {},
    "1.30.0",
    "1.30.100",
  ],
  ["non-ha-admin-upgrade", upgraded(admin, "1.29.800"), ONE_ADMIN_NODE, "1.30.400", "1.30.500"],
  ["connect-agent-after-retry", declared(user), {}, "1.30.200-gke.101", "1.30.300-gke.84"],
  ["windows-in-migration", toV2, { "nodePools.0.osImageType": "windows" }, "1.30.0", "1.29.900"],
  ["calico-left-behind", updated(user, { enableDataplaneV2: false }), {}, "1.30.0", "1.29.900"],
  ["cloud-init-on-cos", upgraded(user, "1.30.0"), COS_POOL, "1.31.0", "1.30.900"],
  ["conversion-without-stackdriver", converted(user), { stackdriver: undefined }, "1.33.0", "1.33.100"],
  ["ha-conversion-by-update", updated(user, { ...PLAIN, ...ONE_USER_NODE }, ADVANCED), {}, "1.32.600", "1.32.700"],
  ["pool-labels-in-conversion", converted(user), { "nodePools.0.labels": { team: "shop" } }, "1.33.400", "1.33.500"],
  ["vpc-in-conversion", converted(admin), VPC, "1.33.500", "1.33.600"],
  ["pool-label-suffix", converted(user), {}, "1.33.500", "1.33.600"],
  ["admin-retry-conflicts", upgraded(admin, "1.33.0"), ADVANCED, "1.33.500", "1.33.600"],
  ["bootstrap-lost-in-retry", converted(admin, "1.31.500"), {}, "1.32.900", "1.32.1000"],
  ["membership-in-upgrade", upgraded(user, "1.32.700"), {}, "1.33.600", "1.33.700"],
  ["encryption-switched", updated(user, {}, ENCRYPTED), {}, "1.35.100", "1.35.200"],
  ["encryption-switched", updated(admin, ENCRYPTED, DECRYPTED), ADVANCED, "1.33.800", "1.33.900"],
  ["key-lost-in-retry", converted(user), ENCRYPTED, "1.33.1000", "1.33.1100"],
  ["gateway-in-conversion", converted(user, "1.33.0"), GATEWAY, "1.34.900", "1.35.0"],
  ["empty-bypass-list", converted(admin), PROXY, "1.33.600", "1.33.700"],
  [
    "empty-bypass-list",
    (version, settings) => change(user("1.33.0", ADVANCED), user(version), admin(version, settings)),
    PROXY,
    "1.34.200",
    "1.34.300",
  ],
  [
    "vsphere-metrics-off",
    declared(user),
    { "stackdriver.disableVsphereResourceMetrics": true },
    "1.33.800",
    "1.33.900",
  ],
  ["pool-held-in-conversion", converted(user), HELD, "1.33.0", "1.32.900"],
  ["rotated-ca-in-conversion", converted(user, "1.33.0"), {}, "1.34.900", "1.34.1000"],
  ["vcenter-user-without-domain", declared(user), {}, "1.29.100", "1.29.200"],
  [
    "reused-name",
    (version) => ({
      ...update("vmwareCluster", {}, { onPremVersion: version, ...ADVANCED }),
      replacedBy: ["location"],
    }),
    {},
    "1.34.400",
    "1.34.500",
  ],
  [
    "backup-name-length",
    declared(admin),
    { ...ONE_ADMIN_NODE, "clusterBackup.datastore": "d".repeat(41) },
    "1.30.0",
    "1.11.0",
  ],
];

function findingsOf(id: string, input: Input) {
  const row = vmwareIssues.find((one) => one.id === id);
  if (!row) throw new Error(`No row has the id ${id}.`);
  const { findings } = runRule(row.fails ? "known-failures" : "known-issues", input);
  return findings.filter(({ message }) => message.includes(row.problem));
}

describe.each(CASES)("the VMware issue %s", (id, fleet, settings, inside, outside) => {
  it(`is reported on ${inside}, and not on ${outside}`, () => {
    expect(findingsOf(id, fleet(inside, settings))).toHaveLength(1);
    expect(findingsOf(id, fleet(outside, settings))).toEqual([]);
  });

  if (Object.keys(settings).length > 0)
    it("is not reported without its settings", () => {
      expect(findingsOf(id, fleet(inside, {}))).toEqual([]);
    });
});

it.each<[string, Input]>([
  ["a migration after the encryption was turned off", toV2("1.30.400", DECRYPTED)],
  ["an encrypted cluster after its migration", updated(user, {})("1.30.400", { ...V2, ...ENCRYPTED })],
  [
    "three nodes gained in a converting upgrade",
    upgraded(user, "1.32.0", { ...PLAIN, ...ONE_USER_NODE }, ADVANCED)("1.33.100", {}),
  ],
  ["an upgrade with enableVPC that does not convert", upgraded(user, "1.32.700")("1.33.300", { ...PLAIN, ...VPC })],
  ["a held pool in an upgrade that does not convert", upgraded(user, "1.32.700")("1.33.300", { ...PLAIN, ...HELD })],
  ["a held pool of a cluster that was advanced", upgraded(user, "1.32.700")("1.33.300", { ...ADVANCED, ...HELD })],
])("no VMware issue blocks %s", (_name, input) => {
  expect(runRule("known-failures", input).findings).toEqual([]);
});

it("has a case for every named VMware issue that a rule reports", () => {
  const untested = vmwareIssues.filter((row) => row.id && !row.onlyInRoutes && !CASES.some(([id]) => id === row.id));
  expect(untested).toEqual([]);
});

it("gives each VMware issue an id of its own", () => {
  const ids = vmwareIssues.map(({ id, anchor, versions }) => id ?? anchor ?? versions);
  expect(ids).toEqual([...new Set(ids)]);
});
