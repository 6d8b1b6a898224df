import { isEncrypted, turnsEncryptionOff } from "./encryption-conditions";
import type { IssueRow } from "./row";
import { advancedClusterIssues } from "./vmware-advanced";
import { vmwareIssuesInRoutes } from "./vmware-in-routes";

const COS = ["cos", "cos_cgv2"] as const;

export const vmwareIssues: readonly IssueRow[] = [
  {
    versions: "1.12.7-gke.19",
    problem: "Google withdrew this release",
    workaround: "Use 1.12.7-gke.20.",
  },
  {
    versions: "1.12.0 - 1.12.4 || 1.13.0 - 1.13.3 || 1.14.0",
    when: (it) => it.hasCidrAmongNodes,
    problem: "validation refuses a CIDR in an IP block, or counts too few addresses in it",
    workaround: "List the addresses one by one.",
  },
  {
    kind: "admin",
    versions: "1.15.0 - 1.15.10 || 1.16.0 - 1.16.6 || 1.28.0 - 1.28.200",
    when: (it) => it.controlPlaneNodes === 3 && it.balancer === "manual" && it.hasControlPlaneNodePort,
    problem: "an HA admin cluster is refused unless its control plane node port is 0",
    workaround: "Write 0 as the control plane node port.",
  },
  {
    versions: "1.16.0 - 1.16.5 || 1.28.0 - 1.28.100",
    when: (it) => it.lacksTwoHostnames,
    problem: "preflight takes missing hostnames for duplicates",
    workaround: "Give each address a hostname of its own.",
  },
  {
    kind: "admin",
    versions: "1.29.0 - 1.29.1000 || 1.30.0 - 1.30.500 || 1.31.0 - 1.31.100",
    when: (it) => it.matches("networkConfig.haControlPlaneConfig.controlPlaneIpBlock.ips[].hostname", /[A-Z]/),
    problem: "a control plane node with an upper-case hostname reboots in a loop",
    workaround: "Write the hostnames in lower case.",
  },
  {
    id: "cos-after-host-failure",
    versions: ">=1.7.0",
    when: (it) => it.is("imageType", ...COS) && it.is("autoRepairConfig.enabled", false),
    withPool: (it, pool) => pool.is("config.imageType", ...COS) && it.is("autoRepairConfig.enabled", false),
    problem:
      "a COS node loses its address when vSphere moves it off a failed host, and without auto repair it stays down",
    workaround: "Turn auto repair on, or reboot such a node yourself.",
  },
  // An HA admin cluster takes its own addresses from its control plane block.
  {
    id: "dhcp-lease-released",
    versions: "1.10 - 1.32",
    when: [
      (it) => it.role === "user" && it.is("networkConfig.dhcpIpConfig.enabled", true),
      (it) => it.controlPlaneNodes === 1 && it.is("networkConfig.dhcpIpConfig.enabled", true),
    ],
    problem: "a node gives up its DHCP lease when it reboots, so it may come back with another node's address",
    workaround: "Deploy Google's DaemonSet that makes the nodes keep their leases.",
  },
  {
    id: "check-config-without-ingress",
    kind: "user",
    versions: "1.13.0 - 1.32.1100 || 1.33.0 - 1.33.700 || 1.34.0 - 1.34.300",
    when: (it) => it.isFile && !it.exists && it.is("disableBundledIngress", true),
    problem: "gkectl check-config can fail to start its test machine for a new cluster without bundled ingress",
    workaround: "Run gkectl check-config with --fast.",
  },
  {
    id: "own-vcenter-account",
    kind: "user",
    versions: "1.15.0 - 1.15.7 || 1.16.0 - 1.16.4 || 1.28.0",
    when: (it) => it.has("vCenter.credentials.fileRef.entry") && it.is("enableControlPlaneV2", true),
    problem:
      "the admin cluster's machine controller may lose vCenter if this cluster's vSphere account is not the same as its own",
    workaround: "Give both clusters the same vSphere account.",
  },
  {
    id: "idle-egress-connections",
    kind: "user",
    versions: "1.16.0 - 1.16.2 || 1.28.0",
    when: (it) => it.is("dataplaneV2.advancedNetworking", true),
    problem: "a connection through an egress NAT gateway may be cut after five idle minutes",
    workaround: "Have the pod send keep-alive messages.",
  },
  {
    id: "node-ports-without-ingress",
    kind: "user",
    versions: "1.16 - 1.29",
    when: (it) => it.isFile && !it.exists && it.balancer === "manual" && it.is("disableBundledIngress", true),
    problem: "gkectl check-config asks a new cluster for an ingress node port, though bundled ingress is off",
    workaround: "Ignore that result of the check.",
  },
  {
    id: "forward-mode-not-applied",
    kind: "user",
    versions: "1.16 || 1.28.0 - 1.28.800 || 1.29.0 - 1.29.400 || 1.30.0",
    onChange: (it) => it.direction === "none" && it.changes("dataplaneV2.forwardMode"),
    problem: "an update stores the new forwarding mode, but the nodes go on with the old one",
    workaround: "Restart the anetd DaemonSet after the update.",
  },
  {
    id: "secrets-stay-encrypted",
    kind: "user",
    versions: "<=1.28.1100 || 1.29.0 - 1.29.700 || 1.30.0 - 1.30.200",
    onChange: (it, was) => turnsEncryptionOff(it, was) && it.is("enableControlPlaneV2", false),
    problem: "a kubeception cluster's Secrets stay encrypted in etcd after the encryption is turned off",
    workaround: "Restart the cluster's kube-apiserver StatefulSet, then apply every Secret again.",
  },
  {
    id: "old-admin-certificates",
    kind: "admin",
    versions: "1.28.0 - 1.28.500",
    onChange: (it, was) => it.makes("upgrade") && was.isOn("1.16"),
    problem: "the upgrade may fail to make the control plane certificate, if the cluster dates from 1.10 or earlier",
    workaround: "Upgrade to 1.28.600 or later instead.",
  },
  {
    id: "ha-admin-address-count",
    kind: "admin",
    versions: "1.28.0 - 1.28.400 || 1.29.0",
    when: (it) => !it.exists && it.controlPlaneNodes === 3 && it.is("network.ipMode.type", "static"),
    problem: "preflight can ask a new HA admin cluster for more static addresses than it needs",
    workaround: "Run gkectl with --skip-validation-net-config.",
  },
  {
    id: "missing-cni-plugins",
    kind: "user",
    versions: "1.28.0 - 1.28.400 || 1.29.0 - 1.29.100",
    when: (it) => it.is("multipleNetworkInterfaces", true),
    problem: "the node images lack the standard CNI plugins, such as macvlan and ipvlan, that further interfaces use",
    workaround: "Use a later patch.",
  },
  {
    id: "binary-authorization-race",
    kind: "user",
    versions: "1.28.0 - 1.28.600 || 1.29.0 - 1.29.100",
    when: (it) => !it.exists && it.is("binaryAuthorization.evaluationMode", "PROJECT_SINGLETON_POLICY_ENFORCE"),
    problem: "the Binary Authorization webhook can, rarely, keep a new cluster's node from getting ready",
    workaround: "Create the cluster without Binary Authorization, and turn it on afterwards.",
  },
  // Preflight is wrong here and a flag skips it, so the change itself is valid.
  {
    id: "ingress-vip-removed",
    kind: "user",
    versions: "1.28 - 1.30",
    onChange: (it, was) =>
      it.balancer === "MetalLB" &&
      was.has("loadBalancer.vipConfig.ingressVip") &&
      it.is("disableBundledIngress", true) &&
      it.lacks("loadBalancer.vipConfig.ingressVip"),
    problem: "MetalLB's preflight check refuses an update that removes the ingress VIP",
    workaround: "Run the update with --skip-validation-load-balancer.",
  },
  // The fault is in the user cluster's nodes, so its version decides.
  {
    id: "seesaw-in-admin-upgrade",
    kind: "admin",
    versions: "1.28 - 1.32",
    withUser: (it, user) =>
      it.makes("upgrade") &&
      user.balancer === "Seesaw" &&
      user.has("loadBalancer.seesawConfig") &&
      user.isOn("<1.30.1100 || >=1.31.0 <1.31.700 || >=1.32.0 <1.32.300"),
    problem: "the admin cluster's upgrade may stop this user cluster's traffic through Seesaw for up to five minutes",
    workaround: "First take the user cluster to 1.30.1100, 1.31.700 or a later patch, or plan for the outage.",
  },
  {
    id: "metrics-budget-after-migration",
    kind: "user",
    versions: "1.29.0",
    withAdmin: (it, admin) => it.makes("controlplane-v2") && admin.controlPlaneNodes === 3,
    problem:
      "the migration to Controlplane V2 may leave the HA admin cluster with a disruption budget that fails gkectl diagnose",
    workaround: "Delete the admin cluster's PodDisruptionBudget for metrics-server.",
  },
  {
    id: "connect-after-ha-migration",
    kind: "admin",
    versions: "1.29.0 - 1.29.100",
    onChange: (it) => it.makes("ha-admin"),
    problem: "the migration to HA cuts the Connect Agent off from Google Cloud",
    workaround: "Delete the gke-connect Deployment and force a reconciliation, which registers the cluster again.",
  },
  {
    id: "old-key-in-ha-migration",
    kind: "admin",
    versions: "1.29.0 - 1.29.600 || 1.30.0 - 1.30.100",
    onChange: (it) => it.makes("ha-admin") && isEncrypted(it),
    problem: "the migration to HA leaves Secrets unreadable if their encryption was turned on in 1.14 or earlier",
    workaround: "Rotate the encryption key before the migration.",
  },
  {
    id: "metallb-in-ha-migration",
    kind: "admin",
    versions: "1.29.0 - 1.29.800 || 1.30.0 - 1.30.400 || 1.31.0",
    onChange: (it) => it.makes("ha-admin") && it.balancer === "MetalLB" && it.is("autoRepairConfig.enabled", false),
    problem: "the migration to HA may stall on add-on nodes that are not ready, under MetalLB without auto repair",
    workaround: "If it does, delete the Secret metallb-memberlist, and restart MetalLB's controller and speakers.",
  },
  {
    id: "gateway-api-and-ingress",
    kind: "user",
    versions: "1.29.0 - 1.29.1000 || 1.30.0 - 1.30.500 || 1.31.0 - 1.31.100",
    when: (it) => it.isNot("disableBundledIngress", true),
    problem: "bundled ingress does not get ready if the Gateway API is installed in the cluster",
    workaround: "Let istiod's service account read the resources of gateway.networking.k8s.io.",
  },
  // Turning the encryption off in the same change is too late, so the previous state decides.
  {
    id: "encryption-in-migration",
    kind: "user",
    versions: "1.29 - 1.30",
    onChange: [
      (it, was) => it.makes("controlplane-v2") && isEncrypted(was) && it.has("secretsEncryption"),
      (it, was) => it.makes("controlplane-v2") && isEncrypted(was),
    ],
    problem:
      "the migration to Controlplane V2 mishandles the encryption key, and the new control plane cannot read Secrets",
    workaround: "Turn the encryption off and decrypt the Secrets, in a change of its own before the migration.",
    fails: true,
  },
  {
    id: "former-encryption-in-migration",
    kind: "user",
    versions: "1.29 - 1.30",
    onChange: (it, was) =>
      it.makes("controlplane-v2") &&
      was.is("secretsEncryption.generatedKey.disabled", true) &&
      it.has("secretsEncryption"),
    problem: "Secrets that are still encrypted from earlier cannot be read after the migration to Controlplane V2",
    workaround: "Make sure that every Secret is decrypted before the migration.",
  },
  {
    id: "host-groups-dropped",
    kind: "user",
    versions: "1.29 - 1.31",
    withPool: (it, pool) =>
      it.isFile && pool.was?.has("config.vsphereConfig.hostGroups") && pool.lacks("config.vsphereConfig.hostGroups"),
    problem: "gkectl get-config leaves out a pool's host group, and this change drops one",
    workaround: "If the file came from that command, write the host group back in.",
  },
  {
    id: "datastore-in-migration",
    kind: "user",
    versions: ">=1.29.0",
    onChange: (it) =>
      it.makes("controlplane-v2") && it.has("controlPlaneNode.vsphereConfig.datastore") && it.has("vcenter.cluster"),
    problem:
      "the migration to Controlplane V2 fails preflight if this cluster's vSphere cluster cannot reach the control plane's datastore",
    workaround: "If it cannot, follow Google's steps for removing masterNode.vsphere.datastore.",
  },
  {
    id: "vcenter-emptied",
    kind: "user",
    versions: "1.30.0",
    onChange: (it, was) => it.throughProvider && was.has("vcenter") && it.lacks("vcenter"),
    problem: "Terraform may empty the vCenter settings of a cluster that another tool created",
    workaround: "Add vcenter to ignore_changes, and read the plan again.",
  },
  {
    id: "non-ha-admin-upgrade",
    kind: "admin",
    versions: "1.30.0 - 1.30.400",
    onChange: (it) => it.makes("upgrade") && it.controlPlaneNodes === 1,
    problem: "the upgrade of an admin cluster with one control plane node may stall at its control plane workloads",
    workaround: "If it does, run gkectl repair admin-master with the 1.30 template, and resume the upgrade.",
  },
  {
    id: "connect-agent-after-retry",
    kind: "user",
    versions: "1.30.200-gke.101",
    when: (it) => !it.exists,
    problem: "a second attempt at creation may stall on the Connect Agent, if preflight stopped the first",
    workaround: "Delete what the first attempt left before you try again.",
  },
  {
    id: "windows-in-migration",
    kind: "user",
    versions: "1.30 - 1.31",
    withPool: (it, pool) => it.makes("controlplane-v2") && pool.is("config.imageType", "windows"),
    problem:
      "Windows pods may stay pending after the migration to Controlplane V2, since their webhook keeps its old certificate",
    workaround: "Back up and delete the Secret user-component-options, and force a reconciliation.",
  },
  {
    id: "calico-left-behind",
    kind: "user",
    versions: "1.30 - 1.36",
    onChange: (it) => it.makes("dataplane-v2"),
    problem:
      "the migration to Dataplane V2 leaves Calico installed, which may cause timeouts on nodes that are added later",
    workaround: "Once all nodes have migrated, remove the annotation features.onprem.cluster.gke.io/dpv2-migration.",
  },
  {
    id: "cloud-init-on-cos",
    versions: "1.31",
    onChange: (it, was) => it.makes("upgrade") && was.isOn("1.30") && it.is("imageType", ...COS),
    withPool: (it, pool) => it.makes("upgrade") && it.was?.isOn("1.30") && pool.is("config.imageType", ...COS),
    problem: "the command cloud-init status reports a failure on COS nodes that started well",
    workaround: "Ask systemctl for the result of cloud-final.service instead.",
  },
  {
    id: "vcenter-user-without-domain",
    versions: "1.29.0 - 1.29.100",
    problem: "creation and upgrade fail if the vCenter user name has no domain",
    workaround: "Write it as name@domain in the credentials file.",
  },
  {
    id: "backup-name-length",
    kind: "admin",
    versions: ">=1.12.0",
    // The two names can be too long together only if one of them is over half the limit.
    when: [
      (it) => it.exceeds("clusterBackup.datastore", 40) && it.controlPlaneNodes === 1,
      (it) => it.has("clusterBackup.datastore") && it.exceeds("vcenter.dataDisk", 40) && it.controlPlaneNodes === 1,
    ],
    problem: "a backup fails if the datastore's and the data disk's names together pass 80 characters",
    workaround: "Shorten one of them.",
  },
  ...advancedClusterIssues,
  ...vmwareIssuesInRoutes,
];
