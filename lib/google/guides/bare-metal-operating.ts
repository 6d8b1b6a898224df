import { AGENT_CREDENTIALS } from "../annotations/bare-metal";
import type { Facts, Path } from "../condition";
import { NO_STATED_FAILURE } from "../fields/row";
import { A_PREPARATION, ONE_AFTER_THE_OTHER } from "../operations/row";
import { docs, pages } from "../sources";
import { parseVersion, type Version } from "../version";
import { differ, type Requirement } from "./row";

const ENROLMENT_GUIDE = docs.bareMetal("how-to/enroll-cluster");
const REGISTRY_GUIDE = docs.bareMetal("how-to/configure-node-private-reg");
const AUTHORITY_GUIDE = docs.bareMetal("how-to/custom-cluster-ca");
const AUTOSCALING_GUIDE = docs.bareMetal("how-to/verticalpodautoscale");
const UPDATE_GUIDE = docs.bareMetal("how-to/update-clusters");
const UPGRADE_GUIDE = docs.bareMetal("how-to/upgrade");

const ROLLBACK = "preview.baremetal.cluster.gke.io/worker-node-pool-upgrade-rollback";
const TWO_MINORS = "preview.baremetal.cluster.gke.io/two-minor-version-node-pool";
const ENROLLED = "spec.gkeOnPremAPI.enabled";
const HISTORY_LOGIN = "spec.verticalPodAutoscaling.prometheus.auth";
const ADDRESS_POOL = "spec.loadBalancer.addressPools[]";
const AUTHORITIES = ["cluster", "etcd", "frontProxy"] as const;

/** These are changed by an update. The guides set the upgrade strategies and `clusterSecurity` together with a version. */
const LEFT_TO_AN_UPDATE: readonly Path[] = [
  "spec.controlPlane.nodePoolSpec.nodes",
  "spec.controlPlane.apiServerCertExtraSANs",
  "spec.loadBalancer.nodePoolSpec.nodes",
  "spec.loadBalancer.addressPools",
  "spec.clusterNetwork.services.cidrBlocks",
  "spec.clusterNetwork.bundledIngress",
  "spec.clusterOperations.disableCloudAuditLogging",
  "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts",
  "spec.binaryAuthorization.evaluationMode",
  "spec.nodeAccess.loginUser",
  "spec.nodeConfig.privateRegistries",
  "spec.metricsAdapter",
  "spec.verticalPodAutoscaling",
];

/** For a cluster's release, this has the last patch that it knows of each earlier minor. A minor that it knows in full is left out. */
const LAST_KNOWN: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  "1.16.0": { "1.15": 3 },
  "1.16.1": { "1.15": 4 },
  "1.16.2": { "1.15": 5 },
  "1.16.3": { "1.15": 6 },
  "1.16.4": { "1.15": 7 },
  "1.16.5": { "1.15": 8 },
  "1.16.6": { "1.15": 9 },
  "1.28.0": { "1.16": 3 },
  "1.28.100": { "1.16": 4 },
  "1.28.200": { "1.16": 5 },
  "1.28.300": { "1.16": 6 },
  "1.28.400": { "1.16": 6 },
  "1.28.500": { "1.16": 7 },
  "1.28.600": { "1.16": 8 },
  "1.28.700": { "1.16": 9 },
  "1.28.800": { "1.16": 11 },
  "1.28.900": { "1.16": 11 },
  "1.29.0": { "1.28": 300, "1.16": 6 },
  "1.29.100": { "1.28": 400, "1.16": 8 },
  "1.29.200": { "1.28": 500, "1.16": 9 },
  "1.29.300": { "1.28": 700, "1.16": 10 },
  "1.29.400": { "1.28": 800, "1.16": 11 },
  "1.29.500": { "1.28": 900 },
  "1.29.600": { "1.28": 900 },
  "1.29.700": { "1.28": 1000 },
  "1.29.800": { "1.28": 1200 },
  "1.29.900": { "1.28": 1300 },
  "1.29.1000": { "1.28": 1300 },
};

/** Holds only where both versions are known. */
function inVersions(child: Facts, parent: Facts, test: (own: Version, above: Version) => boolean): boolean {
  const [own, above] = [child, parent].map((one) => {
    const text = one.valueAt("bareMetalVersion");
    return typeof text === "string" ? parseVersion(text) : undefined;
  });
  return own !== undefined && above !== undefined && test(own, above);
}

/** `version-skew` reports a later minor. */
const isLaterPatch = (own: Version, above: Version): boolean => own.series === above.series && own.patch > above.patch;

/** The default enrols only a cluster that can be enrolled, so only a written value counts. */
const asksToEnrol = (it: Facts): boolean | undefined => it.has(ENROLLED) && it.is(ENROLLED, true);

const hasPrivateRegistries = (it: Facts): boolean | undefined =>
  it.has("spec.nodeConfig.privateRegistries") || it.has("header.privateRegistries");

const hasOwnAuthority = (it: Facts): boolean | undefined =>
  AUTHORITIES.some((name) => it.has(`header.${name}CAPrivateKeyPath`));

const lacksAuthority = (it: Facts, name: (typeof AUTHORITIES)[number]): boolean =>
  it.lacks(`header.${name}CAPrivateKeyPath`) && it.lacks(`header.${name}CACertPath`);

/** A cluster's state has what the server filled in and no header, so only two declarations can be compared. */
const isEditOfFile = (it: Facts): boolean | undefined =>
  it.isFile && it.was?.isFile === true && it.was.isState === false;

export const requirements: Requirement[] = [
  {
    id: "enrolment-type",
    when: (it) => asksToEnrol(it) && (it.role === "hybrid" || it.role === "standalone"),
    fault: "a hybrid or standalone cluster cannot be enrolled in the GKE On-Prem API",
    doubt: "the reference offers the field for every type",
    fix: "Set spec.gkeOnPremAPI to enabled: false alone.",
    source: ENROLMENT_GUIDE,
  },
  {
    id: "enrolment-namespace",
    // A name in capitals is a placeholder.
    when: (it) =>
      asksToEnrol(it) &&
      it.role === "user" &&
      it.matches("metadata.namespace", /^[a-z\d-]+$/) &&
      it.matches("metadata.name", /^[a-z\d-]+$/) &&
      differ(it.valueAt("metadata.namespace"), `cluster-${it.valueAt("metadata.name")}`),
    fault: "a user cluster outside the namespace cluster-NAME cannot be enrolled in the GKE On-Prem API",
    fix: "Set spec.gkeOnPremAPI to enabled: false alone, or create the cluster in the namespace of its name.",
    source: ENROLMENT_GUIDE,
  },
  {
    id: "enrolment-version",
    when: (it) => asksToEnrol(it) && it.isOn("<1.13.0"),
    fault: "a cluster can be enrolled in the GKE On-Prem API from 1.13",
    fix: "Upgrade the cluster first.",
    source: ENROLMENT_GUIDE,
  },
  {
    id: "binary-authorization-version",
    when: (it) => it.is("binaryAuthorization.evaluationMode", "PROJECT_SINGLETON_POLICY_ENFORCE") && it.isOn("<1.16.0"),
    fault: "this field turns Binary Authorization on from 1.16",
    fix: "Upgrade the cluster first.",
    doubt: NO_STATED_FAILURE,
    source: docs.bareMetal("how-to/binary-authorization-policy"),
  },
  {
    id: "private-registries-old-pool",
    kinds: ["user"],
    withPool: (it, pool) => hasPrivateRegistries(it) && pool.isHeld && pool.isOn("<1.29.0") && it.isOn(">=1.29.0"),
    fault: "private registries work only in pools from 1.29, and a pool is held at an earlier release",
    fix: "Upgrade the pool, or keep the workloads that need the registries off it.",
    doubt: "the other pools can use them",
    source: REGISTRY_GUIDE,
  },
  {
    id: "authorities-in-part",
    when: (it) => hasOwnAuthority(it) && AUTHORITIES.some((name) => lacksAuthority(it, name)),
    fault: "the file has your own authority for only some of the cluster, etcd and the front proxy",
    fix: "Give all three a private key. They may share one.",
    doubt: NO_STATED_FAILURE,
    source: AUTHORITY_GUIDE,
  },
  {
    id: "authorities-after-creation",
    onChange: (it, was) =>
      hasOwnAuthority(it) && isEditOfFile(it) && AUTHORITIES.every((name) => lacksAuthority(was, name)),
    fault: "your own authorities are added to the file, which gives them to a cluster only at its creation",
    fix: "Pass them to bmctl update credentials certificate-authorities rotate.",
    doubt: "the file may only record a rotation",
    source: AUTHORITY_GUIDE,
  },
  {
    id: "node-agent-files-in-part",
    // The annotation's own limit reports an admin cluster that has it.
    when: (it) =>
      AGENT_CREDENTIALS.some((path) => it.has(path)) &&
      AGENT_CREDENTIALS.some((path) => it.lacks(path)) &&
      (it.isNot("spec.type", "admin") || it.lacksAnnotation("baremetal.cluster.gke.io/enable-node-agent")) &&
      it.isOn(">=1.33.0"),
    fault: "the file has only some of Node Agent's six credentials",
    fix: "Give the certificate and the private key of both authorities, and of the client.",
    doubt: NO_STATED_FAILURE,
    source: docs.bareMetal("how-to/node-agent"),
  },
  {
    id: "history-login-in-two-secrets",
    when: (it) =>
      differ(
        it.valueAt(`${HISTORY_LOGIN}.basicAuth.passwordRef.name`),
        it.valueAt(`${HISTORY_LOGIN}.basicAuth.usernameRef.name`),
      ),
    fault: "the user name and the password for Prometheus are in two Secrets, and must be in one",
    fix: "Put both keys in one Secret, and name it in both places.",
    source: AUTOSCALING_GUIDE,
  },
  {
    id: "history-with-two-logins",
    when: (it) => it.has(`${HISTORY_LOGIN}.bearerTokenAuth`) && it.has(`${HISTORY_LOGIN}.basicAuth`),
    fault: "Prometheus is given both a bearer token and a password, which are alternatives",
    fix: "Keep either basicAuth or bearerTokenAuth.",
    doubt: NO_STATED_FAILURE,
    source: AUTOSCALING_GUIDE,
  },
  {
    id: "keepalived-with-manual-balancer",
    when: (it) =>
      it.has("spec.controlPlane.loadBalancer.keepalivedVRRPGARPMasterRepeat") &&
      (it.is("spec.controlPlane.loadBalancer.mode", "manual") ||
        (it.balancer === "manual" && it.lacks("spec.controlPlane.loadBalancer.mode"))),
    fault: "Keepalived runs only with the bundled load balancer, and the control plane has a manual one",
    fix: "Remove the setting.",
    doubt: NO_STATED_FAILURE,
    source: UPDATE_GUIDE,
  },
  {
    id: "address-pool-flags-version",
    kinds: ["user"],
    // Pools are compared by their places in the list.
    onChange: (it) =>
      it.isOn("<1.16.0") &&
      (it.changes(`${ADDRESS_POOL}.avoidBuggyIPs`) || it.changes(`${ADDRESS_POOL}.manualAssign`)) &&
      it.keeps(`${ADDRESS_POOL}.name`),
    fault: "this setting of an address pool can change from 1.16",
    fix: "Upgrade the cluster first, or add another pool.",
    doubt: NO_STATED_FAILURE,
    source: UPDATE_GUIDE,
  },
  {
    id: "upgrade-with-update",
    onChange: (it) => it.direction === "up" && isEditOfFile(it) && LEFT_TO_AN_UPDATE.some((path) => it.changes(path)),
    fault: "this changes together with the version, and bmctl upgrade applies only the version and preview annotations",
    fix: "Make this change with bmctl update, before the upgrade or after it.",
    doubt: "kubectl applies the whole file",
    source: UPGRADE_GUIDE,
  },
  {
    id: "upgrade-with-resize",
    kinds: ["user"],
    withPool: (it, pool) => it.direction === "up" && isEditOfFile(it) && pool.changes("nodePoolConfig.nodeConfigs"),
    fault: "a pool is resized in an upgrade, and bmctl upgrade applies only versions and preview annotations",
    fix: "Resize the pool with bmctl update, before the upgrade or after it.",
    doubt: "kubectl applies the whole file",
    source: UPGRADE_GUIDE,
  },
  {
    id: "upgrade-with-rollback",
    kinds: ["user"],
    withPool: (it, pool) => it.direction === "up" && pool.direction === "down",
    fault: "the cluster is upgraded while a pool is rolled back, during which nothing else may be done",
    fix: ONE_AFTER_THE_OTHER,
    doubt: A_PREPARATION,
    at: "bareMetalVersion",
    source: UPGRADE_GUIDE,
  },
  {
    id: "rollback-preview",
    kinds: ["user"],
    withPool: (it, pool) => pool.direction === "down" && it.isOn("1.29") && it.isFile && it.lacksAnnotation(ROLLBACK),
    fault: "on 1.29 a pool's rollback is a preview, and the cluster lacks its annotation",
    fix: `Give the cluster the annotation ${ROLLBACK}: enable.`,
    at: "annotations",
    source: UPGRADE_GUIDE,
  },
  {
    id: "hybrid-leaves-pool",
    kinds: ["user"],
    withPool: (it, pool) =>
      it.role === "hybrid" &&
      it.isOn("1.29") &&
      it.was?.isOn("1.28") &&
      pool.isOn("1.16") &&
      it.lacksAnnotation(TWO_MINORS),
    fault: "a hybrid cluster goes to 1.29 with a pool on 1.16 only as a preview, and it lacks that annotation",
    fix: `Give the cluster the annotation ${TWO_MINORS}: enable, or upgrade the pool first.`,
    at: "annotations",
    source: UPGRADE_GUIDE,
  },
  {
    id: "upgrade-before-trailing-pool",
    kinds: ["user"],
    // Other rules report a pool that stays behind, or that is told to take three minors at once.
    withPool: (it, pool) =>
      it.minors === 1 &&
      pool.was?.minorsBehindCluster === 2 &&
      (pool.minors === 1 || pool.minors === 2 || (pool.isFile && pool.lacks("bareMetalVersion"))),
    fault: "the upgrade starts while a pool is three minors behind its target, and at most two are allowed",
    fix: "Upgrade that pool in a change of its own first.",
    at: "bareMetalVersion",
    source: UPGRADE_GUIDE,
  },
  {
    id: "api-upgrade-ahead-of-user",
    kinds: ["admin"],
    withUser: (it, user) =>
      it.minors === 1 &&
      it.throughProvider &&
      it.isOn(">=1.29.0") &&
      inVersions(user, it, (own, above) => above.minorsAheadOf(own) === 2),
    fault: "the upgrade leaves a user cluster two minors behind, and the guide for API clients allows one",
    fix: "Upgrade that user cluster first, or upgrade the admin cluster with bmctl.",
    doubt: "the pages on bmctl allow it",
    at: "bareMetalVersion",
    source: docs.bareMetal("how-to/upgrade-on-prem-api"),
  },
  {
    id: "user-on-later-patch",
    kinds: ["user"],
    withAdmin: (it, admin) => inVersions(it, admin, isLaterPatch),
    fault: "the user cluster is on a later patch than the cluster that manages it",
    fix: "Upgrade the managing cluster first.",
    doubt: "the guide for API clients compares only minors",
    source: pages.bareMetalUpgrades,
  },
  {
    id: "pool-on-later-patch",
    kinds: ["user"],
    withPool: (it, pool) => pool.isHeld && inVersions(pool, it, isLaterPatch),
    fault: "the pool is on a later patch than its cluster",
    fix: "Upgrade the cluster first.",
    source: pages.bareMetalUpgrades,
  },
  {
    id: "pool-released-later",
    kinds: ["user"],
    withPool: (it, pool) =>
      pool.isHeld &&
      inVersions(pool, it, (own, above) => own.patch > (LAST_KNOWN[above.release]?.[own.series] ?? Infinity)),
    fault: "the pool's patch came out after its cluster's release, which does not support that before 1.30",
    fix: "Choose a later patch for the cluster, or give the pool the cluster's version.",
    doubt: "an example on that page departs from its table of versions",
    source: pages.bareMetalUpgrades,
  },
];
