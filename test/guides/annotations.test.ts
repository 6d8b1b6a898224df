import type { Props } from "../../lib/util/objects";
import { BMCTL_ADMIN, guide } from "./guide";

const OWN = "baremetal.cluster.gke.io/";
const PREVIEW = `preview.${OWN}`;
const BLOCKS = ["blocks annotation-modes"];
const WARNS = ["warns annotation-modes"];

const V1_28 = "1.28.400-gke.77";
const V1_29 = "1.29.100-gke.251";
const V1_30 = "1.30.0-gke.1930";
const V1_32 = "1.32.1100-gke.84";
const V1_33 = "1.33.0-gke.799";
const V1_34 = "1.34.0-gke.566";
const V1_35 = "1.35.0-gke.525";

function user(annotations?: Props, version = V1_35, changes: Props = {}) {
  return { bmctlCluster: { ...changes, "metadata.annotations": annotations, "spec.anthosBareMetalVersion": version } };
}

function admin(annotations?: Props, version = V1_35, header: Props = {}, changes: Props = {}) {
  return user(annotations, version, { ...BMCTL_ADMIN, header: { sshPrivateKeyPath: "id", ...header }, ...changes });
}

/** Gives the cases on both sides of an annotation's first release. */
function firstOn(first: string, earlier: string, annotations: Props, gets: string[], changes: Props = {}) {
  const keys = Object.keys(annotations).join(" and ");
  return [
    { name: `${keys} on ${first}`, ...user(annotations, first, changes) },
    { name: `${keys} on ${earlier}`, ...user(annotations, earlier, changes), gets },
  ];
}

function chosenAtCreation(key: string, on: string, off: string, entering: string[]) {
  const [mode, none] = [user({ [key]: on }), user()];
  return [
    { name: "a new cluster", ...mode },
    { name: "an upgrade that keeps the mode", before: user({ [key]: on }, V1_34), ...mode },
    { name: "leaving the mode", before: mode, ...none, gets: BLOCKS },
    { name: "entering the mode", before: none, ...mode, gets: entering },
    { name: "entering the mode by its value", before: user({ [key]: off }), ...mode, gets: entering },
    { name: "another value", ...user({ [key]: "yes" }), gets: WARNS },
  ];
}

guide("bare-metal how-to/no-kube-proxy", chosenAtCreation(`${PREVIEW}kube-proxy-free`, "enable", "disable", BLOCKS));
guide("bare-metal installing/openstack", chosenAtCreation(`${OWN}external-cloud-provider`, "true", "false", WARNS));

const DSR = { [`${PREVIEW}dpv2-lbmode-dsr`]: "enable" };
const FLAT = {
  "spec.clusterNetwork.flatIPv4": true,
  beside: [
    {
      apiVersion: `${OWN}v1alpha1`,
      kind: "ClusterCIDRConfig",
      spec: { ipv4: { cidr: "10.40.0.0/16", perNodeMaskSize: 24 } },
    },
  ],
};
guide("bare-metal 1.16 how-to/lb-network-mode", [
  ...firstOn("1.16.0", "1.15.11", DSR, WARNS, FLAT),
  { name: "island mode", ...user(DSR, "1.16.0"), gets: BLOCKS },
  { name: "a change", before: user(undefined, "1.16.0", FLAT), ...user(DSR, "1.16.0", FLAT), gets: WARNS },
]);

const TAGS = { [`${PREVIEW}traffic-selector`]: "enable" };
guide("bare-metal how-to/configure-egress-dscp-tagging", [
  ...firstOn(V1_35, "1.34.900-gke.135", TAGS, BLOCKS),
  { name: "an update", before: user(), ...user(TAGS) },
]);

guide(
  "bare-metal how-to/network-connectivity-gateway",
  firstOn("1.12.0", "1.11.8", { [`${OWN}enable-gng`]: "true" }, WARNS),
);

const AGENT = { [`${OWN}enable-node-agent`]: "" };
const PORT = { [`${OWN}node-agent-port`]: "9300" };
const CREDENTIALS = Object.fromEntries(
  ["ServerCA", "ClientCA", "Client"].flatMap((name) => [
    [`nodeAgent${name}CertificatePath`, `agent/${name}.crt`],
    [`nodeAgent${name}PrivateKeyPath`, `agent/${name}.key`],
  ]),
);
guide("bare-metal how-to/node-agent", [
  ...firstOn(V1_33, V1_32, AGENT, BLOCKS),
  { name: "a new admin cluster", ...admin(AGENT, V1_33, CREDENTIALS) },
  ...Object.keys(CREDENTIALS).map((key) => ({
    name: `a new admin cluster without ${key}`,
    ...admin(AGENT, V1_33, { ...CREDENTIALS, [key]: undefined }),
    gets: WARNS,
  })),
  { name: "the migration of an admin cluster", before: admin(), ...admin(AGENT) },
  { name: "another port", ...user({ ...AGENT, ...PORT }) },
  { name: "a port without the agent", ...user(PORT), gets: WARNS },
]);

const KEYLESS = { [`${OWN}enable-workload-identity-cluster-authentication`]: "true" };
const REFRESH = `${OWN}enable-gcr-image-credential-refresh`;
const MIRROR = { registryMirrors: [{ endpoint: "https://mirror.example.com:5000" }] };
const PROXY = { "spec.proxy": { url: "http://proxy.example.com:3128" } };
const KEYS = {
  gcrKeyPath: "registry.json",
  gkeConnectAgentServiceAccountKeyPath: "agent.json",
  gkeConnectRegisterServiceAccountKeyPath: "register.json",
  cloudOperationsServiceAccountKeyPath: "logging.json",
};
const account = (name: string) => ({ [`${OWN}${name}-service-account`]: `${name}@acme-fleet.iam.gserviceaccount.com` });
const ACCOUNTS = { ...account("gcr"), ...account("controller"), ...account("cloud-ops") };
guide("bare-metal installing/wi-cluster-auth", [
  { name: "an admin cluster", ...admin(KEYLESS, V1_33) },
  { name: "a user cluster", ...user(KEYLESS, V1_33) },
  { name: "the preview, which has no annotation", ...admin(undefined, V1_30) },
  { name: "a release before the preview", ...user(KEYLESS, V1_29), gets: WARNS },
  { name: "an update to the mode", before: user(), ...user(KEYLESS), gets: WARNS },
  { name: "a provider's resource", bareMetalCluster: { annotations: KEYLESS }, gets: WARNS },
  { name: "keys", ...admin(KEYLESS, V1_35, KEYS), gets: WARNS },
  { name: "a registry key", ...admin(KEYLESS, V1_35, { gcrKeyPath: "registry.json" }), gets: ["warns cloud-services"] },
  { name: "a user cluster's proxy", ...user(KEYLESS, V1_35, PROXY), gets: BLOCKS },
  {
    name: "the proxy of an admin cluster's object",
    ...user(KEYLESS, V1_35, { ...BMCTL_ADMIN, ...PROXY }),
    gets: BLOCKS,
  },
  { name: "the proxy of an admin cluster's file", ...admin(KEYLESS, V1_35, {}, PROXY), gets: BLOCKS },

  { name: "a mirror without the refresh", ...admin({ ...KEYLESS, [REFRESH]: "false" }, "1.33.200-gke.70", MIRROR) },
  { name: "a mirror", ...admin(KEYLESS, "1.33.200-gke.70", MIRROR), gets: BLOCKS },
  { name: "a user cluster's mirror", ...user(KEYLESS, V1_35, { "spec.nodeConfig": MIRROR }), gets: BLOCKS },
  { name: "a mirror with the refresh", ...admin({ ...KEYLESS, [REFRESH]: "true" }, V1_35, MIRROR), gets: BLOCKS },
  { name: "a mirror before the fix", ...admin(KEYLESS, "1.33.100-gke.89", MIRROR), gets: WARNS },
  {
    name: "the fix before its release",
    ...admin({ ...KEYLESS, [REFRESH]: "false" }, "1.33.100-gke.89", MIRROR),
    gets: BLOCKS,
  },

  { name: "another account for the registry", ...admin({ ...KEYLESS, ...account("gcr") }, V1_33) },
  { name: "the preview's three accounts", ...admin(ACCOUNTS, V1_32) },
  { name: "an upgrade with those accounts", before: admin(ACCOUNTS, V1_32), ...admin(ACCOUNTS, V1_33) },
  { name: "those accounts in a new cluster on 1.33", ...admin(ACCOUNTS, V1_33), gets: [...WARNS, ...WARNS] },
  ...["gcr", "controller", "cloud-ops"].flatMap((name) => firstOn(V1_30, V1_29, account(name), WARNS)),
]);

const GPU = { [`${PREVIEW}nvidia-gpu-operator`]: "enable" };
const ALLOCATION = { [`${PREVIEW}dynamic-resource-allocation`]: "enable" };
const KUBELET = "spec.controlPlane.nodePoolSpec.kubeletConfig";
const GATE = { [KUBELET]: { featureGates: { DynamicResourceAllocation: true } } };
guide("bare-metal how-to/update-clusters", [
  ...firstOn(V1_33, V1_32, GPU, BLOCKS),
  { name: "installing the GPU operator", before: user(), ...user(GPU) },
  { name: "removing it", before: user(GPU), ...user() },
  ...firstOn(V1_33, V1_32, ALLOCATION, BLOCKS, GATE),
  { name: "an update to dynamic allocation", before: user(), ...user(ALLOCATION, V1_35, GATE) },
  { name: "dynamic allocation without its gate", ...user(ALLOCATION), gets: WARNS },
  {
    name: "image pulls",
    ...user({ [`${PREVIEW}custom-kubelet`]: "enable" }, V1_35, { [KUBELET]: { registryBurst: 20 } }),
  },
  { name: "protection", ...user({ [`${OWN}prevent-deletion`]: "true" }) },
  { name: "protection by another value", ...user({ [`${OWN}prevent-deletion`]: "enable" }), gets: WARNS },
  { name: "a login user", ...user({ [`${OWN}private-mode`]: "true" }, V1_35, { "spec.nodeAccess.loginUser": "ops" }) },
]);

const VERTICAL = { [`${PREVIEW}vertical-pod-autoscaler`]: "enable" };
guide("bare-metal how-to/verticalpodautoscale", [
  ...firstOn(V1_33, V1_32, VERTICAL, ["blocks version-features"], {
    "spec.verticalPodAutoscaling": { enableUpdater: true },
  }),
  { name: "the annotation alone", ...user(VERTICAL, V1_33) },
  { name: "the annotation alone on 1.32", ...user(VERTICAL, V1_32), gets: WARNS },
]);

guide(
  "bare-metal how-to/horizontalpodautoscale",
  firstOn(V1_34, V1_33, { [`${PREVIEW}metrics-adapter`]: "true" }, WARNS),
);

guide("bare-metal how-to/cluster-scheduling", [
  {
    name: "a default spread",
    ...user({ [`${PREVIEW}custom-scheduler-configuration`]: "enable" }, V1_35, {
      "spec.controlPlane.schedulerConfiguration.defaultTopologySpreadConstraint": {
        defaultingType: "List",
        defaultConstraints: [{ topologyKey: "example.com/row", whenUnsatisfiable: "ScheduleAnyway", maxSkew: 2 }],
      },
    }),
  },
]);

const REGISTRY = { [`${PREVIEW}private-registry`]: "enable" };
guide("bare-metal how-to/configure-node-private-reg", [
  ...firstOn(V1_29, V1_28, REGISTRY, WARNS),
  { name: "the preview", ...admin(REGISTRY, V1_29, { ...KEYS, privateRegistries: [{ host: "images.example.com" }] }) },
  { name: "the annotation left on a later release", ...user(REGISTRY) },
]);

const SKIP = { [`${PREVIEW}skip-minor-version-cluster-upgrade`]: "enable" };
guide("bare-metal how-to/upgrade", [
  { name: "a skipped minor", before: user(undefined, V1_33), ...user(SKIP, "1.35.500-gke.142") },
  ...firstOn(V1_28, "1.16.12", { [`${PREVIEW}two-minor-version-node-pool`]: "enable" }, WARNS),
  ...firstOn(V1_29, V1_28, { [`${PREVIEW}worker-node-pool-upgrade-rollback`]: "enable" }, WARNS),
  ...firstOn(V1_28, "1.16.12", { [`${PREVIEW}upgrade-pause-and-resume`]: "enable" }, WARNS),
]);

const IGNORE_BUDGETS = `${OWN}maintenance-mode-ignore-pdb`;
guide("bare-metal how-to/maintenance-mode", [
  { name: "draining by taints", ...user({ [IGNORE_BUDGETS]: "" }) },
  { name: "a return to evictions", before: user({ [IGNORE_BUDGETS]: "" }), ...user() },
  { name: "a return by the value false", ...user({ [IGNORE_BUDGETS]: "false" }), gets: WARNS },
  ...firstOn("1.16.0", "1.15.11", { [`${OWN}maintenance-mode-deadline-seconds`]: "300" }, WARNS),
]);

guide("bare-metal troubleshooting/job-timeouts", [
  {
    name: "longer deadlines",
    ...user({ [`${OWN}machine-job-deadline-seconds`]: "2400", [`${OWN}batch-job-deadline-seconds`]: "7200" }),
  },
]);

guide("bare-metal troubleshooting/known-issues", [
  ...firstOn(
    "1.32.0-gke.1087",
    "1.31.1200-gke.60",
    { [`${PREVIEW}keepalived-different-priorities`]: "disable" },
    WARNS,
  ),
  { name: "add-on configuration", before: user(), ...user({ [`${PREVIEW}add-on-configuration`]: "enable" }) },
]);

const CONCURRENT = { [`${OWN}concurrent-machine-update`]: "true" };
guide("bare-metal release-notes", [
  ...firstOn(V1_32, "1.32.1000-gke.57", CONCURRENT, WARNS),
  ...firstOn("1.33.700-gke.71", "1.33.600-gke.39", CONCURRENT, WARNS),
  ...firstOn("1.34.400-gke.88", "1.34.300-gke.59", CONCURRENT, WARNS),
  { name: "no pipelining", ...user({ [`${PREVIEW}ansible-ssh-pipelining`]: "disable" }, V1_34) },
]);
