import { GIVEN, NOT_GIVEN } from "../fields/row";
import { docs, pages } from "../sources";
import {
  A_PREPARATION,
  CLUSTERS,
  ONE_AFTER_THE_OTHER,
  UPGRADE_FIRST,
  WITH_GKECTL,
  type Operation,
  type OperationLimit,
} from "./row";

const OF_USERS = docs.vmware("how-to/migrate-user-cluster-recommended-features");
const OF_ADMINS = docs.vmware("how-to/migrate-admin-cluster-recommended-features");

const CONTROL_PLANE_BLOCK = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";
const GROWS = { "was controlPlaneNodes": 1 };

/** From 1.30, each migration to a recommended feature asks for these. */
const RECOMMENDED: readonly OperationLimit[] = [
  {
    id: "pool-versions",
    when: { version: ">=1.30.0", "pool behindCluster": true },
    fault: "while {pool} is on another version than the cluster",
    fix: "Upgrade the pool first.",
    doubt: A_PREPARATION,
    at: "pool version",
    source: OF_USERS,
  },
  {
    id: "users-first",
    when: [
      { version: ">=1.30.0", "user enableControlPlaneV2": false },
      { version: ">=1.30.0", "user balancer": ["F5", "Seesaw"] },
    ],
    fault: "while one of its user clusters still has kubeception, integrated F5 or Seesaw",
    fix: "Migrate the user clusters first.",
    doubt: A_PREPARATION,
    source: OF_ADMINS,
  },
];

const byGkectl: OperationLimit = {
  id: "tool",
  when: { throughProvider: true },
  fault: "which Google's guide makes with gkectl",
  fix: WITH_GKECTL,
  doubt: "the API may accept it too",
};

export const migrations: readonly Operation[] = [
  {
    id: "conversion",
    name: "Conversion to an advanced cluster",
    how: "With gkectl: as an update from 1.32, or in an upgrade from 1.31.100. The admin cluster goes first.",
    does: "converts the cluster to an advanced cluster",
    platform: "vmware",
    kinds: CLUSTERS,
    when: [
      { "was version": "<1.34.0", "was enableAdvancedCluster": false, advanced: true },
      { "was version": "<1.33.0", "was enableAdvancedCluster": NOT_GIVEN, advanced: true },
      // An upgrade to 1.33 converts a cluster unless its file says otherwise, and an advanced cluster has three replicas.
      {
        "was version": "<1.33.0",
        "was enableAdvancedCluster": { not: true },
        version: "1.33",
        enableAdvancedCluster: NOT_GIVEN,
      },
      { ...GROWS, "was enableAdvancedCluster": { not: true }, "was version": "1.33", advanced: true },
    ],
    at: "enableAdvancedCluster",
    mayChange: [{ paths: ["masterNode.replicas", "network.controlPlaneIPBlock.ips"], when: GROWS }],
    limits: [
      {
        // Where the upgrade itself is beyond the API, that is the one finding.
        when: [
          { throughProvider: true, direction: "none" },
          { throughProvider: true, role: "user", minors: 0, direction: "up" },
          { throughProvider: true, role: "user", minors: 1, version: "<1.33.0 || >=1.34.0" },
        ],
        fault: "which this API cannot do",
        fix: WITH_GKECTL,
      },
      {
        id: "too-early",
        when: { throughProvider: false, version: "1.31" },
        fault: "which needs 1.32 or later",
        fix: UPGRADE_FIRST,
      },
      {
        id: "too-early",
        when: { throughProvider: false, "was version": "1.31.0", version: ">=1.32.0" },
        fault: "which an upgrade can do only from 1.31.100",
        fix: "Upgrade to 1.32 first, and convert it afterwards.",
      },
      {
        id: "too-early",
        when: [
          { throughProvider: false, "was version": "1.31", role: "admin", imageType: ["cos", "cos_cgv2"] },
          { throughProvider: false, "was version": "1.31", "pool config.imageType": ["cos", "cos_cgv2"] },
        ],
        fault: "which with a COS image an upgrade can do only from 1.32",
        fix: "Upgrade to 1.32 first, and convert it afterwards.",
      },
      {
        id: "pool-held",
        // On 1.33 the same fault is a known failure.
        when: { direction: "up", version: "<1.33.0 || >=1.34.0", "pool minorsBehindCluster": { over: 0 } },
        fault: "and holds {pool} back, which that upgrade does not allow",
        fix: "Upgrade every pool with the cluster.",
        at: "pool version",
        source: pages.vmwareUpgrades,
      },
      {
        id: "admin-first",
        when: { enableAdvancedCluster: NOT_GIVEN, version: "1.33", "admin enableAdvancedCluster": false },
        fault: "as an upgrade to 1.33 does by default, while its admin cluster is not advanced",
        fix: "Convert the admin cluster first, or set enableAdvancedCluster to false.",
        doubt: A_PREPARATION,
      },
      {
        id: "three-replicas",
        when: { controlPlaneNodes: 1, enableAdvancedCluster: NOT_GIVEN, version: "1.33" },
        fault: "as an upgrade to 1.33 does by default, and an advanced cluster has three control plane nodes",
        fix: "Set the replicas to 3, or enableAdvancedCluster to false.",
        doubt: A_PREPARATION,
      },
    ],
    source: docs.vmware("how-to/update-or-upgrade-to-adv-cluster"),
  },
  {
    id: "controlplane-v2",
    name: "Migration to Controlplane V2",
    how: "From 1.29, with gkectl.",
    does: "migrates the cluster to Controlplane V2",
    platform: "vmware",
    kinds: ["user"],
    when: [
      { "was enableControlPlaneV2": false, enableControlPlaneV2: true },
      // The file of a cluster that was made with kubeception may leave the flag out.
      {
        "was tool": "file",
        "was version": "<1.32.0",
        "was enableControlplaneV2": NOT_GIVEN,
        [`was ${CONTROL_PLANE_BLOCK}`]: NOT_GIVEN,
        [CONTROL_PLANE_BLOCK]: GIVEN,
        enableControlPlaneV2: true,
      },
    ],
    at: "enableControlPlaneV2",
    mayChange: [
      { paths: ["loadBalancer.vips.controlPlaneVIP", "loadBalancer.manualLB"] },
      { paths: ["masterNode.replicas", "network.controlPlaneIPBlock.ips"], when: GROWS },
      { paths: ["network.hostConfig"], when: { "was networkConfig.hostConfig.dnsServers": NOT_GIVEN } },
    ],
    limits: [
      {
        rule: "immutable-fields",
        when: { version: "<1.29.0" },
        fault: "which exists from 1.29, and the cluster is on {to}",
        fix: "Upgrade to 1.29 or later first.",
      },
      byGkectl,
      ...RECOMMENDED,
      {
        id: "with-upgrade",
        when: { direction: "up" },
        fault: "and upgrades it as well",
        fix: ONE_AFTER_THE_OTHER,
        doubt: A_PREPARATION,
      },
      {
        id: "with-dataplane",
        when: { operation: "dataplane-v2" },
        fault: "and to Dataplane V2 as well",
        fix: "Migrate to Dataplane V2 first.",
        doubt: A_PREPARATION,
      },
      {
        id: "encryption",
        // Before 1.31 the same fault is a known failure.
        when: {
          version: ">=1.31.0",
          secretsEncryption: GIVEN,
          "secretsEncryption.generatedKey.disabled": { not: true },
        },
        fault: "while its Secrets are encrypted, which the new control plane could not read",
        fix: "Turn the encryption off and decrypt them first.",
        doubt: A_PREPARATION,
        at: "secretsEncryption",
      },
      {
        id: "balancer-first",
        when: { balancer: ["F5", "Seesaw"] },
        fault: "which needs MetalLB or a manual load balancer",
        fix: "Migrate the load balancer too.",
        doubt: A_PREPARATION,
        source: docs.vmware("how-to/migrate-kubeception-controlplane-v2"),
      },
      {
        id: "same-vip",
        when: { "changed loadBalancer.vipConfig.controlPlaneVip": false },
        fault: "and keeps its control plane VIP",
        fix: "Give it a new one, among the control plane nodes.",
        doubt: A_PREPARATION,
        at: "loadBalancer.vipConfig.controlPlaneVip",
      },
      {
        id: "auto-repair",
        when: { "admin autoRepairConfig.enabled": true },
        fault: "while its admin cluster has auto repair on",
        fix: "Turn that off until the migration is done.",
        doubt: A_PREPARATION,
      },
      {
        id: "node-ports",
        when: [
          { "loadBalancer.manualLbConfig.controlPlaneNodePort": { over: 0 } },
          { "loadBalancer.manualLbConfig.konnectivityServerNodePort": { over: 0 } },
        ],
        fault: "and keeps the node ports of its old control plane",
        fix: "Set the control plane and Konnectivity node ports to 0.",
        doubt: A_PREPARATION,
      },
      {
        id: "hostnames",
        when: { [`${CONTROL_PLANE_BLOCK}.ips[].hostname`]: NOT_GIVEN },
        fault: "and a control plane address has no hostname",
        fix: "Give each one.",
        doubt: A_PREPARATION,
      },
    ],
    source: OF_USERS,
  },
  {
    id: "dataplane-v2",
    name: "Migration to Dataplane V2",
    how: "As an update on 1.30, or in the upgrade to 1.31.",
    does: "migrates the cluster to Dataplane V2",
    platform: "vmware",
    kinds: ["user"],
    when: { "was dataplaneV2.dataplaneV2Enabled": false, "dataplaneV2.dataplaneV2Enabled": true },
    at: "dataplaneV2.dataplaneV2Enabled",
    limits: [
      {
        rule: "immutable-fields",
        when: { version: "<1.30.0" },
        fault: "which cannot be turned on before 1.30",
        fix: UPGRADE_FIRST,
        onlyOfFiles: true,
      },
      ...RECOMMENDED,
    ],
    source: OF_USERS,
  },
  {
    id: "ha-admin",
    name: "Migration to an HA admin cluster",
    how: "From 1.29, with gkectl, after its user clusters have migrated.",
    does: "makes the admin cluster highly available",
    platform: "vmware",
    kinds: ["admin"],
    when: { ...GROWS, controlPlaneNodes: 3, throughProvider: false },
    at: "controlPlaneNode.replicas",
    mayChange: [
      {
        paths: [
          "adminMaster",
          "network.controlPlaneIPBlock",
          "loadBalancer.vips.controlPlaneVIP",
          "loadBalancer.manualLB",
        ],
      },
      { paths: ["network.hostConfig"], when: { "was networkConfig.hostConfig.dnsServers": NOT_GIVEN } },
    ],
    limits: [
      { id: "too-early", when: { version: "<1.29.0" }, fault: "which exists from 1.29", fix: UPGRADE_FIRST },
      ...RECOMMENDED,
      {
        id: "with-upgrade",
        when: { direction: "up" },
        fault: "and upgrades it as well",
        fix: ONE_AFTER_THE_OTHER,
        doubt: A_PREPARATION,
      },
      {
        id: "same-vip",
        when: { "changed loadBalancer.vipConfig.controlPlaneVip": false },
        fault: "and keeps its control plane VIP",
        fix: "Give it a new one, among the control plane nodes.",
        doubt: A_PREPARATION,
        at: "loadBalancer.vipConfig.controlPlaneVip",
      },
      {
        id: "data-disk",
        when: { "vcenter.dataDisk": GIVEN },
        fault: "and keeps its data disk",
        fix: "Remove vCenter.dataDisk.",
        doubt: A_PREPARATION,
        at: "vcenter.dataDisk",
      },
      {
        id: "node-ports",
        when: { "loadBalancer.manualLbConfig.controlPlaneNodePort": { over: 0 } },
        fault: "and keeps the node port of its old control plane",
        fix: "Set it to 0.",
        doubt: A_PREPARATION,
      },
    ],
    source: OF_ADMINS,
  },
  {
    id: "f5-to-manual",
    name: "Migration from integrated F5",
    how: "To a manual load balancer, from 1.29, with gkectl.",
    does: "migrates from integrated F5 to manual load balancing",
    platform: "vmware",
    kinds: CLUSTERS,
    when: { "was balancer": "F5", balancer: "manual" },
    at: "loadBalancer",
    mayChange: [{ paths: ["loadBalancer.kind", "loadBalancer.f5BigIP", "loadBalancer.manualLB"] }],
    limits: [
      {
        id: "manual",
        rule: "immutable-fields",
        when: { version: "<1.29.0" },
        fault: "which exists from 1.29",
        fix: UPGRADE_FIRST,
        onlyOfFiles: true,
      },
      {
        id: "admin-first",
        when: { version: ">=1.29.0", "admin version": "<1.29.0" },
        fault: "while its admin cluster is not yet on 1.29",
        fix: "Upgrade the admin cluster first.",
        doubt: A_PREPARATION,
        source: docs.vmware("how-to/migrate-f5-manual"),
      },
      byGkectl,
      ...RECOMMENDED,
    ],
    source: OF_USERS,
  },
  {
    id: "seesaw-to-metallb",
    name: "Migration from Seesaw",
    how: "To MetalLB, with gkectl. A user cluster first enables a pool for it.",
    does: "migrates from Seesaw to MetalLB",
    platform: "vmware",
    kinds: CLUSTERS,
    when: { "was balancer": "Seesaw", balancer: "MetalLB" },
    at: "loadBalancer",
    mayChange: [
      { paths: ["loadBalancer.kind", "loadBalancer.seesaw"] },
      { paths: ["network.hostConfig"], when: { "networkConfig.hostConfig.dnsServers": NOT_GIVEN } },
      { paths: ["loadBalancer.vips"], doubt: "the guide says only that the VIPs can stay" },
    ],
    limits: [
      ...RECOMMENDED,
      {
        id: "pool-first",
        when: { "pool config.enableLoadBalancer": true, "pool was config.enableLoadBalancer": false },
        fault: "and enables {pool} for it in the same step",
        fix: "Enable the pool in an update of its own first.",
        doubt: A_PREPARATION,
        at: "pool config.enableLoadBalancer",
      },
    ],
    source: OF_USERS,
  },
  {
    id: "storage-policy",
    name: "Migration to a storage policy",
    how: "From 1.29, with gkectl.",
    does: "moves the cluster from a datastore to a storage policy",
    platform: "vmware",
    kinds: CLUSTERS,
    when: [
      {
        "was vcenter.storagePolicyName": NOT_GIVEN,
        "vcenter.storagePolicyName": GIVEN,
        "vcenter.datastore": NOT_GIVEN,
      },
      {
        role: "user",
        "was controlPlaneNode.vsphereConfig.storagePolicyName": NOT_GIVEN,
        "controlPlaneNode.vsphereConfig.datastore": NOT_GIVEN,
        "controlPlaneNode.vsphereConfig.storagePolicyName": GIVEN,
      },
    ],
    at: "vcenter.storagePolicyName",
    mayChange: [{ paths: ["vCenter.datastore", "vCenter.storagePolicyName", "masterNode.vsphere"] }],
    limits: [
      {
        id: "too-early",
        when: { version: "<1.29.0" },
        fault: "which exists from 1.29",
        fix: UPGRADE_FIRST,
        onlyOfFiles: true,
      },
      {
        id: "too-early",
        when: {
          role: "user",
          version: "1.29",
          "vcenter.storagePolicyName": GIVEN,
          "was vcenter.storagePolicyName": NOT_GIVEN,
          "was controlPlaneNode.vsphereConfig.storagePolicyName": NOT_GIVEN,
        },
        fault: "which for a whole cluster at once exists from 1.30",
        fix: "Move the control plane and each pool by itself, or upgrade first.",
        doubt: A_PREPARATION,
      },
      {
        id: "admin-first",
        when: { "admin controlPlaneNodes": 1 },
        fault: "while its admin cluster is not highly available",
        fix: "Migrate the admin cluster first.",
        doubt: A_PREPARATION,
      },
      byGkectl,
    ],
    source: docs.vmware("how-to/migrate-datastore-spbm"),
  },
  {
    id: "leave-storage-policy",
    name: "Leaving a storage policy",
    how: "Never.",
    does: "moves the cluster from a storage policy back to a datastore",
    platform: "vmware",
    kinds: CLUSTERS,
    when: {
      "was vcenter.storagePolicyName": GIVEN,
      "vcenter.storagePolicyName": NOT_GIVEN,
      "vcenter.datastore": GIVEN,
    },
    at: "vcenter.storagePolicyName",
    // The limit below is the one finding.
    mayChange: [{ paths: ["vCenter.datastore", "vCenter.storagePolicyName"] }],
    limits: [
      {
        rule: "immutable-fields",
        when: {},
        fault: "and that migration goes only one way",
        fix: "Keep the policy.",
        onlyOfFiles: true,
      },
    ],
    source: docs.vmware("how-to/migrate-datastore-spbm"),
  },
];
