import type { Condition, PairCondition } from "../condition";
import { bareMetalIssuesInRoutes } from "./bare-metal-in-routes";
import type { IssueRow } from "./row";

const upgrades: Condition = (it) => it.makes("upgrade");
const isHealthChecked: Condition = (it) => it.isNot("spec.periodicHealthCheck.enable", false);
const AUDIT_OFF = "spec.clusterOperations.disableCloudAuditLogging";
/** The API lacks this field, so only two files can show that it changes. */
const changesAuditLogging: PairCondition = (it, was) => it.isFile && was.isFile && it.changes(AUDIT_OFF);
const MIRRORS = ["spec.nodeConfig.registryMirrors", "header.registryMirrors"] as const;
const SECRETS_NAMESPACES = (["registryMirrors", "privateRegistries"] as const).flatMap((list) =>
  (["caCertSecretRef", "pullCredentialSecretRef"] as const).map(
    (secret) => `spec.nodeConfig.${list}[].${secret}.namespace` as const,
  ),
);

export const bareMetalIssues: readonly IssueRow[] = [
  {
    id: "bgp-many-routes",
    versions: "1.9 - 1.28",
    when: [(it) => it.balancer === "BGP", (it) => it.is("companions[].kind", "BGPPeer")],
    problem: "BGP sessions keep dropping if a peer advertises about 100 routes or more",
    workaround: "Give each peer an export policy that sends the cluster few routes or none.",
  },
  {
    versions: "1.10 - 1.12",
    when: (it) =>
      it.is("networkConfig.multipleNetworkInterfacesConfig.enabled", true) &&
      it.has("proxy.uri") &&
      it.isNot("nodeConfig.containerRuntime", "DOCKER"),
    problem: "creation fails with multiple network interfaces, containerd and a proxy",
    workaround: "Add the service range to NO_PROXY on every node.",
  },
  {
    id: "snapshot-login-user",
    versions: "1.10 - 1.30",
    when: (it) => it.has("nodeAccessConfig.loginUser") && it.isNot("nodeAccessConfig.loginUser", "root"),
    problem: "a snapshot by a login user other than root fails unless sudo finds crictl",
    workaround: "Add /usr/local/bin to secure_path in each node's /etc/sudoers.",
  },
  {
    id: "ipv6-service-crash",
    versions: "1.12 - 1.28",
    when: (it) => it.isDualStack && (it.balancer === "MetalLB" || it.balancer === "BGP"),
    problem: "IPv6 traffic to a dual-stack Service can crash a load balancer node on RHEL or CentOS before 8.6",
    workaround: "Give those nodes the kernel 4.18.0-372.46.1.el8_6 or a later one.",
  },
  {
    id: "health-check-removed-node",
    versions: "1.14 || 1.15.0 - 1.15.7 || 1.16.0 - 1.16.3 || 1.28.0",
    onChange: (it) => it.controlPlaneChange.removed > 0 && isHealthChecked(it),
    withPool: (it, pool) => pool.changes("nodePoolConfig.nodeConfigs") && isHealthChecked(it),
    problem: "the periodic network health check goes on failing once a node is removed",
    workaround: "Delete the health check bm-system-network and its inventory ConfigMap, which are then made anew.",
  },
  {
    versions: "1.15.0",
    when: (it) => it.exceeds("name", 48),
    problem: "creation and upgrades fail for a name of more than 48 characters",
  },
  {
    versions: "1.15.1 - 1.15.2",
    when: (it) => it.exceeds("name", 45),
    problem: "creation and upgrades fail for a name of more than 45 characters",
  },
  {
    id: "ipam-selinux",
    versions: "1.15 - 1.29",
    when: [
      (it) => it.isDualStack,
      (it) => it.is("spec.clusterNetwork.flatIPv4", true),
      (it) => it.hasAnnotation("preview.baremetal.cluster.gke.io/multi-networking", "enable"),
    ],
    problem:
      "dual stack, flat mode or multi-networking can fail a creation or an upgrade on RHEL 8.9 or later with SELinux enforcing",
    workaround: "On each control plane node, give /etc/kubernetes the SELinux type etc_t.",
  },
  {
    id: "state-metrics-memory",
    versions: "1.15 - 1.28",
    withPool: (_, pool) => pool.exceeds("nodePoolConfig.nodeConfigs", 50),
    problem: "kube-state-metrics can run out of memory with more than 50 nodes",
    workaround: "Turn on the feature gate ksmNodePodMetricsOnly in the stackdriver resource.",
  },
  {
    id: "proxy-variables",
    versions: "1.16.0 - 1.16.6 || 1.28.0 - 1.28.200",
    when: (it) => it.has("proxy.uri") && it.isFile,
    problem: "bmctl check cluster can fail behind a proxy that only the cluster file names",
    workaround: "Export HTTPS_PROXY and NO_PROXY on the admin workstation.",
  },
  {
    id: "binary-authorization-placement",
    versions: "1.16.0 - 1.16.7 || 1.28.0 - 1.28.400",
    when: (it) => it.is("binaryAuthorization.evaluationMode", "PROJECT_SINGLETON_POLICY_ENFORCE"),
    problem: "the pods that enforce the image policy can run on workers instead of the control plane",
    workaround: "After each upgrade, give binauthz-module-deployment a nodeSelector for the control plane.",
  },
  {
    kind: "user",
    versions: "1.28.0-gke.435",
    when: (it) => it.balancer === "MetalLB",
    problem: "MetalLB address pools are renamed, which breaks Services that pick one by name",
    workaround: "Name the pool in each Service as kubectl get IPAddressPools -n kube-system now shows it.",
  },
  {
    id: "audit-log-owner",
    versions: "1.28.0-gke.435",
    onChange: upgrades,
    problem:
      "the upgrade can fail on the owner of audit.log if the cluster was created before 1.11 without Cloud Audit Logs",
    workaround: "Upgrade to 1.28.100 or later instead.",
  },
  {
    id: "cilium-operator-permissions",
    versions: "1.28.0",
    problem:
      "Cilium never clears stale identities, which can in time break network policies and keep new pods from starting",
    workaround: "Let the ClusterRole cilium-operator get, list and watch nodes, and delete the CiliumIdentity objects.",
  },
  {
    id: "bootstrap-reachability",
    versions: "1.28.0 - 1.28.100",
    when: (it) => (it.role === "admin" || it.role === "hybrid" || it.role === "standalone") && it.isFile,
    problem: "bmctl can fail to reach gcr.io before it makes a bootstrap cluster, which stops a creation or an upgrade",
    workaround: "Run the command again with --ignore-validation-errors.",
  },
  {
    id: "rhel-iptables",
    versions: "1.28.0 - 1.28.200",
    problem: "the preflight check of a creation can fail on RHEL 9.2, for want of the package iptables",
    workaround: "Use 1.28.300 or later, or set spec.bypassPreflightCheck for the creation.",
  },
  {
    id: "stale-egress-policy",
    versions: "1.28.0 - 1.28.200",
    when: (it) => it.is("networkConfig.advancedNetworking", true),
    problem: "an egress NAT gateway keeps the policies of deleted pods, which can drop load balancer traffic",
    workaround: "Use 1.28.300 or later, or restart each node whose backends fail.",
  },
  {
    id: "stored-versions",
    versions: "1.28.0 - 1.28.300",
    onChange: upgrades,
    problem:
      "the upgrade of a cluster that was created before 1.11 can fail on resource definitions that still store v1alpha1",
    workaround: "Upgrade to 1.28.400 or later instead.",
  },
  {
    id: "upgrade-reachability",
    versions: "1.28.0 - 1.28.500",
    onChange: (it) => it.makes("upgrade") && it.isFile,
    problem: "bmctl upgrade can wrongly report that it cannot reach Google Cloud, and stop",
    workaround: "Point GOOGLE_APPLICATION_CREDENTIALS at a service account's key file first.",
  },
  {
    id: "inotify-preflight",
    versions: "1.28.0 - 1.28.600 || 1.29.0 - 1.29.200",
    problem: "preflight reads the inotify limits of the wrong machines, which can stop a creation or an upgrade",
    workaround: "Raise the fs.inotify limits on the control plane nodes and the bootstrap machine too.",
  },
  {
    id: "terminating-pods",
    versions: ">=1.28.0 <1.28.1000 || >=1.29.0 <1.29.600 || >=1.30.0 <1.30.200",
    onChange: upgrades,
    problem: "containerd can take an exited container for a running one, which stalls a drain and with it an upgrade",
    workaround: "Delete the stuck pods with --force, and try again.",
  },
  {
    id: "etcd-events-member",
    versions: "1.28",
    onChange: [(it) => it.makes("replace-control-plane-node"), (it) => it.controlPlaneChange.added > 0],
    problem: "a removed control plane node can stay a member of etcd-events, and keep its successor from joining",
    workaround: "Upgrade to 1.29 first, or remove the old member with etcdctl on port 2382.",
  },
  {
    versions: "<1.29.0 || 1.29.0 - 1.29.700 || 1.30.0 - 1.30.300",
    when: (it) => it.balancer === "MetalLB",
    problem: "the control plane load balancers restart every week, with about a minute of outage",
    workaround: "Raise ttlSecondsAfterFinished on the bm-system-cplb-update jobs.",
  },
  {
    id: "mirror-hosts",
    versions: "<1.30.500 || 1.31.0",
    onChange: MIRRORS.map(
      (mirrors) => (it) =>
        it.changes(`${mirrors}[].hosts`) && it.keeps(`${mirrors}[].endpoint`) && it.direction === "none",
    ),
    problem: "a change of nothing but a registry mirror's hosts does not reach the nodes",
    workaround: "Change each node pool too, for instance by a label that you remove afterwards.",
  },
  {
    id: "network-definitions",
    versions: "1.29.0 - 1.29.200",
    onChange: upgrades,
    problem: "an upgrade can fail because the Network resource definitions still store v1alpha1",
    workaround: "Set status.storedVersions to v1 alone on the definitions of networks and networkinterfaces.",
  },
  {
    versions: "1.29",
    when: (it) =>
      it.is("binaryAuthorization.evaluationMode", "PROJECT_SINGLETON_POLICY_ENFORCE") && it.balancerNodes > 0,
    problem: "installation can fail with Binary Authorization and a separate load balancer pool",
    workaround: "Create the cluster without Binary Authorization, and turn it on afterwards.",
  },
  {
    id: "bgp-many-services",
    versions: "1.29 - 1.30",
    when: (it) => it.balancer === "BGP",
    problem: "the BGP load balancer can run out of memory near 2,000 Services, and leave new ones unreachable",
    workaround: "Give ang-controller-manager 100 MiB more memory, and no CPU limit.",
  },
  {
    id: "audit-logging-on",
    versions: ">=1.29.0 <1.30.1200 || >=1.31.0 <1.31.800 || >=1.32.0 <1.32.400",
    onChange: (it, was) => changesAuditLogging(it, was) && it.is(AUDIT_OFF, false) && it.direction === "none",
    problem: "the update that turns Cloud Audit Logs on fails before it reaches the API server",
    workaround: "Upgrade to 1.30.1200, 1.31.800, 1.32.400 or a later patch first, and turn the logs on afterwards.",
    fails: true,
  },
  // Turning the logs off takes effect, and is a step of Google's own workaround, so it must not block.
  {
    id: "audit-logging-change",
    versions: ">=1.29.0 <1.30.1200 || >=1.31.0 <1.31.800 || >=1.32.0 <1.32.400",
    onChange: [
      (it, was) => changesAuditLogging(it, was) && it.is(AUDIT_OFF, true),
      (it, was) => changesAuditLogging(it, was) && it.makes("upgrade"),
    ],
    problem:
      "a change of disableCloudAuditLogging leaves the job cal-update failing, and the logs cannot be turned back on",
    workaround: "Upgrade to 1.30.1200, 1.31.800, 1.32.400 or a later patch before you need the logs again.",
  },
  {
    id: "frozen-cgroups",
    versions: "1.30.0 - 1.30.100",
    onChange: upgrades,
    problem: "a frozen cgroup can keep a pod terminating, which stalls a drain and with it an upgrade",
    workaround: "Write THAWED to freezer.state in the cgroup that the kubelet's log names.",
  },
  {
    id: "preflight-crash",
    versions: "1.30.0 - 1.30.400",
    when: (it) => !it.exists && it.isNot("spec.bypassPreflightCheck", true),
    onChange: (it) => upgrades(it) && it.isNot("spec.bypassPreflightCheck", true),
    problem: "lifecycle-controllers-manager can crash on a preflight check, which stalls a creation or an upgrade",
    workaround: "Use 1.30.500 or later, or set spec.bypassPreflightCheck for the operation.",
  },
  {
    id: "update-operations-key",
    versions: "1.30",
    onChange: (it) =>
      it.has("header.cloudOperationsServiceAccountKeyPath") &&
      it.role === "user" &&
      it.direction === "none" &&
      it.isEdited,
    problem:
      "bmctl 1.30 cannot update a user cluster from the file that created it, if its header names the logging key",
    workaround: "Edit and apply the file that bmctl get config writes.",
  },
  {
    kind: "user",
    versions: "1.30.100 - 1.30.300",
    when: [(it) => !it.isFile, (it) => it.isState],
    problem: "creating or upgrading a user cluster through the API can hang",
    workaround:
      "Use bmctl, or annotate the ConfigMap metadata-image-digests with baremetal.cluster.gke.io/mark-source=true.",
  },
  {
    versions: "1.30.500-gke.126 || 1.30.600-gke.68 || 1.31.100-gke.136 || 1.31.200-gke.58",
    problem: "control plane upgrades can fail on a missing super-admin.conf",
    workaround: "On the node that fails, copy admin.conf to super-admin.conf in /etc/kubernetes.",
  },
  {
    versions: "1.32.0",
    problem: "ClusterIP traffic between nodes can fail",
    workaround: "Use 1.32.100 or later.",
  },
  {
    versions: "1.32.0 - 1.32.100",
    when: (it) => it.balancer === "MetalLB",
    problem: "the control plane VIP does not move when HAProxy fails",
    workaround: "Turn the preview keepalived-different-priorities off, and take nopreempt out of keepalived.conf.",
  },
  // A file from `bmctl get config` passes and cannot be told from one that fails, so this must not block.
  {
    id: "mirror-preflight",
    versions: "1.32.0 - 1.32.200",
    onChange: (it) => MIRRORS.toReversed().some((mirrors) => it.has(mirrors)) && upgrades(it),
    problem: "the preflight check of an upgrade overlooks the registry mirror, and fails on check_gcr_pass",
    workaround: "Upgrade with the file that bmctl get config writes, or with --force.",
  },
  {
    versions: "1.32.0 - 1.32.700 || 1.33.0 - 1.33.300 || 1.34.0",
    withPool: (_, pool) => pool.lacks("annotations"),
    problem: "the cluster operator can crash on a node pool that has no annotations",
    workaround: "Give every node pool an annotation, whichever you like.",
  },
  {
    id: "worker-hostname",
    versions: "1.34.0",
    onChange: (it) => it.makes("upgrade") && it.role !== undefined && it.role !== "admin",
    problem: "a worker's upgrade fails if its hostname differs from its label kubernetes.io/hostname",
    workaround: "Set the machine's hostname to that label's value until the upgrade is over.",
  },
  {
    id: "egress-cordon",
    versions: "1.34.0",
    when: (it) => it.is("networkConfig.advancedNetworking", true),
    problem: "cordoning a gateway node cuts its connections at once if egress NAT uses fast failover",
  },
  {
    id: "containerd-restart",
    versions: ">=1.34.0 <1.34.500",
    onChange: upgrades,
    problem: "a restart of containerd can leave finished pods running, which stalls a drain and with it an upgrade",
    workaround: "Use 1.34.500 or later, or restart containerd on that node once more and delete the pod.",
  },
  {
    id: "ipv6-egress",
    versions: ">=1.34.0 <1.34.800 || >=1.35.0 <1.35.400",
    when: (it) => it.isDualStack,
    problem: "pods can lose their IPv6 connectivity beyond the cluster",
    workaround:
      "Use 1.34.800, 1.35.400 or a later patch, or set Cilium's ipv6-mcast-device with an AddOnConfiguration.",
  },
  {
    versions: "1.34.0 - 1.34.900",
    when: (it) => it.is("networkConfig.multipleNetworkInterfacesConfig.enabled", true),
    problem: "pods can get duplicate secondary addresses from Whereabouts",
    workaround: "Use 1.34.1000 or later, or stop the schedule of whereabouts-gc with an AddOnConfiguration.",
  },
  {
    versions: ">=1.34.0 <1.34.900 || >=1.35.0 <1.35.600 || 1.36.0",
    withAdmin: (it, admin) => it.differsInPodDensityFrom(admin),
    problem: "a user cluster keeps reconciling when its pods per node differ from its admin cluster's",
  },
  {
    versions: "1.34.400 || 1.34.500 || 1.34.700 || 1.34.800 || 1.35.400 || 1.35.600 || 1.36.0",
    onChange: (it) => it.minors === 2,
    problem: "an upgrade that skips a minor fails, for want of the release in between",
    workaround: "Upgrade one minor at a time, or skip to 1.34.900, 1.35.500 or 1.36.100 and patch from there.",
  },
  // A condition cannot compare two fields, so any namespace that starts with cluster- counts as the cluster's own.
  {
    id: "registry-secret-namespace",
    versions: "1.34.700 - 1.34.1000 || 1.35.300 - 1.35.600 || 1.36.0 - 1.36.200",
    onChange: (it) =>
      SECRETS_NAMESPACES.some((path) => it.matches(path, /^(?!anthos-creds$|cluster-)/)) &&
      it.matches("metadata.namespace", /^cluster-/) &&
      upgrades(it),
    problem:
      "an upgrade's preflight check can fail to mount a registry's Secret from outside anthos-creds and the cluster's namespace",
    workaround: "Copy the Secret into the cluster's namespace, and name the copy NAMESPACE-NAME after its source.",
  },
  {
    id: "tolerated-drain",
    versions: "1.29.0 - 1.29.1100 || 1.30.0 - 1.30.400",
    onChange: upgrades,
    problem: "pods that tolerate NoSchedule can return to a draining node, and delay an upgrade",
    workaround: "Take that toleration off the pods that a drain should evict.",
  },
  {
    id: "reused-name",
    kind: "user",
    versions: "1.32 || 1.33.0 - 1.33.800 || 1.34.0 - 1.34.400",
    when: (it) => it.isRecreated && it.role === "user",
    problem: "creation can stall since a deleted cluster had the same name",
    workaround: "Create the ServiceAccount k8s-health-check in the cluster's namespace on the admin cluster.",
  },
  ...bareMetalIssuesInRoutes,
];
