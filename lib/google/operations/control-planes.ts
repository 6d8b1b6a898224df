import { GIVEN, NOT_GIVEN } from "../fields/row";
import { docs } from "../sources";
import { byGkectl, GROWS, OF_ADMINS, OF_USERS, RECOMMENDED } from "./migration-limits";
import { A_PREPARATION, ONE_AFTER_THE_OTHER, UPGRADE_FIRST, type Operation, type OperationLimit } from "./row";

const CONTROL_PLANE_BLOCK = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";

const withAnUpgrade: OperationLimit = {
  id: "with-upgrade",
  when: { direction: "up" },
  fault: "and upgrades it as well",
  fix: ONE_AFTER_THE_OTHER,
  doubt: A_PREPARATION,
};

const withTheSameVip: OperationLimit = {
  id: "same-vip",
  when: { "changed loadBalancer.vipConfig.controlPlaneVip": false },
  fault: "and keeps its control plane VIP",
  fix: "Give it a new one, among the control plane nodes.",
  doubt: A_PREPARATION,
  at: "loadBalancer.vipConfig.controlPlaneVip",
};

export const controlPlaneMigrations: readonly Operation[] = [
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
      withAnUpgrade,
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
      withTheSameVip,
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
      withAnUpgrade,
      withTheSameVip,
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
];
