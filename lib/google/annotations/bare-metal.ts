import type { Condition, Path } from "../condition";
import { NO_STATED_FAILURE, type Limit } from "../fields/row";
import { docs, pages } from "../sources";
import type { Minor } from "../version";
import type { Annotation, Annotations } from "./row";

const OWN = "baremetal.cluster.gke.io/";
const PREVIEW = `preview.${OWN}`;

const EXTERNAL_PROVIDER = `${OWN}external-cloud-provider`;
const NODE_AGENT = `${OWN}enable-node-agent`;
const REFRESH = `${OWN}enable-gcr-image-credential-refresh`;
const IGNORE_BUDGETS = `${OWN}maintenance-mode-ignore-pdb`;

const ENABLE = { on: ["enable"], off: ["disable"] };
const DISABLE = { on: ["disable"], off: ["enable"] };
const TRUE = { on: ["true"], off: ["false"] };

const KEYLESS_GUIDE = docs.bareMetal("installing/wi-cluster-auth");
const AGENT_GUIDE = docs.bareMetal("how-to/node-agent");
const UPDATE_GUIDE = docs.bareMetal("how-to/update-clusters");
const UPGRADE_GUIDE = docs.bareMetal("how-to/upgrade");
const MAINTENANCE_GUIDE = docs.bareMetal("how-to/maintenance-mode");
const TIMEOUTS_GUIDE = docs.bareMetal("troubleshooting/job-timeouts");
const AUTOSCALER_GUIDE = docs.bareMetal("how-to/verticalpodautoscale");
const RELEASE_NOTES = docs.bareMetal("release-notes");

const KEYLESS = "Workload Identity cluster authentication";

export const AGENT_CREDENTIALS: readonly Path[] = [
  "header.nodeAgentServerCACertificatePath",
  "header.nodeAgentServerCAPrivateKeyPath",
  "header.nodeAgentClientCACertificatePath",
  "header.nodeAgentClientCAPrivateKeyPath",
  "header.nodeAgentClientCertificatePath",
  "header.nodeAgentClientPrivateKeyPath",
];

const hasMirror: Condition = (it) => it.has("header.registryMirrors") || it.has("spec.nodeConfig.registryMirrors");

/** This takes the place of `versions` where the preview has fields, since they report too early a release themselves. */
function since(minor: Minor, ...fields: Path[]): Limit {
  return {
    when: (it) => it.isOn(`<${minor}.0`) && fields.every((field) => it.lacks(field)),
    fault: `this preview exists from ${minor}`,
    fix: "Remove it, or upgrade the cluster.",
    doubt: NO_STATED_FAILURE,
  };
}

function byServer(what: string): Annotation {
  return { about: `The server writes ${what} here.`, source: docs.bareMetal("try/admin-user-gce-vms") };
}

const PREVIEW_ACCOUNT = {
  source: KEYLESS_GUIDE,
  versions: ">=1.30.0",
  doubt: NO_STATED_FAILURE,
  limits: [
    {
      when: (it) => it.isOn(">=1.33.0") && it.exists === false,
      fault: "from 1.33 only the registry's service account can be replaced",
      fix: "Remove it.",
      doubt: "a cluster that was created on 1.30 to 1.32 may still use it",
    },
  ],
} satisfies Omit<Annotation, "about">;

export const bareMetalAnnotations: Annotations = {
  [`${PREVIEW}kube-proxy-free`]: {
    about: "Lets Dataplane V2 take the place of kube-proxy.",
    source: docs.bareMetal("how-to/no-kube-proxy"),
    ...ENABLE,
    // The guide on scaling says that it cannot be turned on later either.
    cannot: "change",
  },
  [`${PREVIEW}dpv2-lbmode-dsr`]: {
    about: "Turns on direct server return, as 1.16 did before spec.clusterNetwork.forwardMode.",
    source: "https://docs.cloud.google.com/anthos/clusters/docs/bare-metal/1.16/how-to/lb-network-mode",
    ...ENABLE,
    versions: ">=1.16.0",
    cannot: "change",
    doubt: "only the guide for 1.16 has this annotation",
    limits: [
      {
        when: (it) => it.isFile && it.isOn("1.16") && it.isNot("spec.clusterNetwork.flatIPv4", true),
        fault: "on 1.16 direct server return needs flat mode",
        fix: "Set spec.clusterNetwork.flatIPv4, or remove the annotation.",
      },
    ],
  },
  [`${PREVIEW}traffic-selector`]: {
    about: "Turns on DSCP tags for traffic that leaves the cluster.",
    source: docs.bareMetal("how-to/configure-egress-dscp-tagging"),
    ...ENABLE,
    versions: ">=1.35.0",
  },
  [`${OWN}enable-gng`]: {
    about: "Turns on Network Connectivity Gateway.",
    source: docs.bareMetal("how-to/network-connectivity-gateway"),
    ...TRUE,
    versions: ">=1.12.0",
    doubt: NO_STATED_FAILURE,
  },
  [`${PREVIEW}multi-networking`]: { about: "Turns on multi-networking.", source: pages.bareMetalKnownIssues },
  [`${PREVIEW}keepalived-different-priorities`]: {
    about: "Stops each Keepalived instance from getting a priority of its own.",
    source: pages.bareMetalKnownIssues,
    ...DISABLE,
    versions: ">=1.32.0",
    doubt: NO_STATED_FAILURE,
  },
  [EXTERNAL_PROVIDER]: {
    about: "Leaves the initialization of nodes to a cloud provider, such as OpenStack's.",
    source: docs.bareMetal("installing/openstack"),
    ...TRUE,
    cannot: "be turned off",
    limits: [
      {
        when: (it) =>
          it.was?.lacksAnnotation(EXTERNAL_PROVIDER) === true || it.was?.hasAnnotation(EXTERNAL_PROVIDER, "false"),
        fault: "a cloud provider is chosen when the cluster is created",
        fix: "Restore the annotation as it was, or create a new cluster.",
        doubt: "the guide does not say that an update is refused",
      },
    ],
  },

  [NODE_AGENT]: {
    about: "Manages the nodes through Node Agent, in place of SSH.",
    source: AGENT_GUIDE,
    versions: ">=1.33.0",
    limits: [
      {
        when: (it) =>
          it.role === "admin" &&
          it.has("header.sshPrivateKeyPath") &&
          it.exists === false &&
          AGENT_CREDENTIALS.some((path) => it.lacks(path)),
        fault: "a new admin cluster with Node Agent needs the paths of its three certificates and three keys",
        fix: "Add the six nodeAgent paths to the file's first document.",
        doubt: "a cluster that exists gets them from bmctl nodeagent enable",
      },
    ],
  },
  [`${OWN}node-agent-port`]: {
    about: "Node Agent's port, in place of 9192.",
    source: AGENT_GUIDE,
    limits: [
      {
        when: (it) => it.lacksAnnotation(NODE_AGENT),
        fault: "this port is Node Agent's, which is not turned on",
        fix: `Add the annotation ${NODE_AGENT}, or remove this one.`,
        doubt: NO_STATED_FAILURE,
      },
    ],
  },

  [`${OWN}enable-workload-identity-cluster-authentication`]: {
    about:
      "Uses short-lived tokens in place of service account keys. From 1.30 to 1.32, leaving the keys out does that.",
    source: KEYLESS_GUIDE,
    ...TRUE,
    versions: ">=1.30.0",
    cannot: "be turned on",
    doubt: "the preview of 1.30 to 1.32 had this mode without an annotation",
    limits: [
      {
        when: (it) => it.throughProvider,
        fault: `${KEYLESS} is not supported for a cluster that an API client manages`,
        fix: "Remove it, or manage the cluster with bmctl.",
      },
      {
        when: (it) => it.isFile && it.has("proxy.uri"),
        fault: `${KEYLESS} does not support a proxy`,
        fix: "Remove the proxy, or use service account keys.",
      },
      {
        when: (it) =>
          it.has("header.gkeConnectAgentServiceAccountKeyPath") ||
          it.has("header.gkeConnectRegisterServiceAccountKeyPath") ||
          it.has("header.cloudOperationsServiceAccountKeyPath"),
        fault: `${KEYLESS} takes no service account key`,
        fix: "Leave the keys' paths blank, or remove the annotation.",
        doubt: NO_STATED_FAILURE,
      },
      {
        when: (it) =>
          hasMirror(it) && it.isOn(">=1.33.200") && (it.lacksAnnotation(REFRESH) || it.hasAnnotation(REFRESH, "true")),
        fault: `with a registry mirror, ${KEYLESS} must not refresh the registry's credentials`,
        fix: `Add the annotation ${REFRESH}: "false".`,
      },
      {
        when: (it) => hasMirror(it) && it.isOn(">=1.33.0 <1.33.200") && it.lacksAnnotation(REFRESH),
        fault: `before 1.33.200, ${KEYLESS} with a registry mirror makes containerd unstable`,
        fix: `Use 1.33.200 or later, with the annotation ${REFRESH}: "false".`,
        doubt: "Google does not say that it is refused",
      },
    ],
  },
  [REFRESH]: {
    about: "Stops the refresh of the registry's credentials, which makes containerd unstable beside a registry mirror.",
    source: KEYLESS_GUIDE,
    on: ["false"],
    off: ["true"],
    versions: ">=1.33.200",
  },
  [`${OWN}gcr-service-account`]: {
    about: "The service account that pulls images in a cluster without keys.",
    source: KEYLESS_GUIDE,
    versions: ">=1.30.0",
    doubt: NO_STATED_FAILURE,
  },
  [`${OWN}controller-service-account`]: {
    about: "The service account of the Connect agent in a cluster without keys.",
    ...PREVIEW_ACCOUNT,
  },
  [`${OWN}cloud-ops-service-account`]: {
    about: "The service account for logs and metrics in a cluster without keys.",
    ...PREVIEW_ACCOUNT,
  },

  [`${PREVIEW}nvidia-gpu-operator`]: {
    about: "Installs the bundled NVIDIA GPU Operator.",
    source: UPDATE_GUIDE,
    ...ENABLE,
    versions: ">=1.33.0",
  },
  [`${PREVIEW}dynamic-resource-allocation`]: {
    about: "Turns on dynamic resource allocation.",
    source: UPDATE_GUIDE,
    ...ENABLE,
    versions: ">=1.33.0",
    limits: [
      {
        when: (it) => it.isFile && it.lacks("spec.controlPlane.nodePoolSpec.kubeletConfig.featureGates"),
        fault: "dynamic resource allocation also takes a feature gate on the control plane",
        fix: "Set DynamicResourceAllocation to true in spec.controlPlane.nodePoolSpec.kubeletConfig.featureGates.",
        doubt: NO_STATED_FAILURE,
      },
    ],
  },
  [`${PREVIEW}vertical-pod-autoscaler`]: {
    about: "Turns on spec.verticalPodAutoscaling, from 1.33.",
    source: AUTOSCALER_GUIDE,
    ...ENABLE,
    limits: [since("1.33", "spec.verticalPodAutoscaling")],
  },
  [`${PREVIEW}metrics-adapter`]: {
    about: "Turns on spec.metricsAdapter, from 1.34.",
    source: docs.bareMetal("how-to/horizontalpodautoscale"),
    ...TRUE,
    limits: [since("1.34", "spec.metricsAdapter")],
  },
  [`${PREVIEW}custom-scheduler-configuration`]: {
    about: "Turns on spec.controlPlane.schedulerConfiguration.",
    source: docs.bareMetal("how-to/cluster-scheduling"),
    ...ENABLE,
  },
  [`${PREVIEW}private-registry`]: {
    about: "Turns on private registries on 1.29. Later releases do not need it.",
    source: docs.bareMetal("how-to/configure-node-private-reg"),
    ...ENABLE,
    limits: [since("1.29", "spec.nodeConfig.privateRegistries", "header.privateRegistries")],
  },
  [`${PREVIEW}custom-kubelet`]: {
    about: "Turns on the kubelet's settings for image pulls.",
    source: UPDATE_GUIDE,
    ...ENABLE,
  },
  [`${PREVIEW}add-on-configuration`]: {
    about: "Lets an AddOnConfiguration change the cluster's system workloads.",
    source: pages.bareMetalKnownIssues,
    ...ENABLE,
  },

  [`${PREVIEW}skip-minor-version-cluster-upgrade`]: {
    about: "Allows an upgrade by two minors, to 1.33 or later.",
    source: UPGRADE_GUIDE,
    ...ENABLE,
  },
  [`${PREVIEW}two-minor-version-node-pool`]: {
    about: "Lets a pool trail its cluster by two minors on 1.28. Later releases do not need it.",
    source: UPGRADE_GUIDE,
    ...ENABLE,
    versions: ">=1.28.0",
    doubt: NO_STATED_FAILURE,
  },
  [`${PREVIEW}worker-node-pool-upgrade-rollback`]: {
    about: "Allows the rollback of a pool on 1.29. Later releases do not need it.",
    source: UPGRADE_GUIDE,
    ...ENABLE,
    versions: ">=1.29.0",
    doubt: NO_STATED_FAILURE,
  },
  // Google shows this one both with and without a value.
  [`${PREVIEW}upgrade-pause-and-resume`]: {
    about: "Allows pausing an upgrade on 1.28. Later releases do not need it.",
    source: UPGRADE_GUIDE,
    limits: [since("1.28", "spec.nodePoolUpgradeStrategy.pause")],
  },

  [IGNORE_BUDGETS]: {
    about: "Drains nodes by taints, as before 1.29, and so ignores disruption budgets.",
    source: MAINTENANCE_GUIDE,
    limits: [
      {
        when: (it) => it.hasAnnotation(IGNORE_BUDGETS, "false"),
        fault: 'even with the value "false", this annotation makes a drain ignore disruption budgets',
        fix: "Remove it, so that they count.",
        doubt: "the cluster works either way",
      },
    ],
  },
  [`${OWN}maintenance-mode-deadline-seconds`]: {
    about: "How long a drain may take, in place of 1200 seconds.",
    source: MAINTENANCE_GUIDE,
    versions: ">=1.16.0",
    doubt: NO_STATED_FAILURE,
  },
  [`${OWN}machine-job-deadline-seconds`]: {
    about: "How long a job on one machine may take, in place of 900 seconds.",
    source: TIMEOUTS_GUIDE,
  },
  [`${OWN}batch-job-deadline-seconds`]: {
    about: "How long a job across machines may take.",
    source: TIMEOUTS_GUIDE,
  },
  [`${OWN}concurrent-machine-update`]: {
    about: "Lets several tasks run on one node at a time.",
    source: RELEASE_NOTES,
    ...TRUE,
    versions: ">=1.32.1100 <1.33.0 || >=1.33.700 <1.34.0 || >=1.34.400",
    doubt: "other releases run them at the same time anyway",
  },
  [`${PREVIEW}ansible-ssh-pipelining`]: {
    about: "Turns off Ansible's SSH pipelining, which is the default from 1.34.",
    source: RELEASE_NOTES,
    ...DISABLE,
  },
  [`${OWN}prevent-deletion`]: { about: "Makes Google refuse to delete the cluster.", source: UPDATE_GUIDE, ...TRUE },
  [`${OWN}skip-pod-cidr-size-check`]: {
    about: "Skips the check that the pod range holds a pool's nodes. A pool may carry it too.",
    source: docs.bareMetal("how-to/pod-density-override"),
  },

  [`${OWN}private-mode`]: { about: "Google's examples carry it without saying why.", source: UPDATE_GUIDE },
  [`${OWN}enable-kubelet-read-only-port`]: {
    about: "Says whether the kubelet's read-only port is open.",
    source: pages.bareMetalKnownIssues,
  },
  [`${OWN}mark-source`]: {
    about: "Has a Secret or a ConfigMap copied from the admin cluster to the cluster that uses it.",
    source: AUTOSCALER_GUIDE,
  },

  "onprem.cluster.gke.io/user-cluster-resource-link": byServer("the cluster's name in the API"),
  [`alpha.${OWN}cluster-metrics-webhook`]: byServer("a setting of its own"),
  [`${OWN}operation`]: byServer("the kind of the last operation"),
  [`${OWN}operation-id`]: byServer("the id of the last operation"),
  [`${OWN}start-time`]: byServer("the start of the last operation"),
  [`${OWN}upgrade-from-version`]: byServer("the version before the last upgrade"),
};
