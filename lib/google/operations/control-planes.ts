import { docs } from "../sources";
import { byGkectl, OF_ADMINS, OF_USERS, RECOMMENDED } from "./migration-limits";
import { A_PREPARATION, ONE_AFTER_THE_OTHER, UPGRADE_FIRST, type Operation, type OperationLimit } from "./row";

const CONTROL_PLANE_BLOCK = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";

const withAnUpgrade: OperationLimit = {
  id: "with-upgrade",
  onChange: (it) => it.direction === "up",
  fault: "and upgrades it as well",
  fix: ONE_AFTER_THE_OTHER,
  doubt: A_PREPARATION,
};

const withTheSameVip: OperationLimit = {
  id: "same-vip",
  onChange: (it) => it.keeps("loadBalancer.vipConfig.controlPlaneVip"),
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
    onChange: [
      (it, was) => was.is("enableControlPlaneV2", false) && it.is("enableControlPlaneV2", true),
      (it, was) =>
        was.isFile &&
        was.isOn("<1.32.0") &&
        was.lacks("enableControlplaneV2") &&
        was.lacks(CONTROL_PLANE_BLOCK) &&
        it.has(CONTROL_PLANE_BLOCK) &&
        it.is("enableControlPlaneV2", true),
    ],
    at: "enableControlPlaneV2",
    mayChange: [
      { paths: ["loadBalancer.vips.controlPlaneVIP", "loadBalancer.manualLB"] },
      {
        paths: ["masterNode.replicas", "network.controlPlaneIPBlock.ips"],
        when: (_, was) => was.controlPlaneNodes === 1,
      },
      {
        paths: ["network.controlPlaneIPBlock"],
        when: (_, was) => was.lacks("networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips"),
      },
      { paths: ["network.hostConfig"], when: (_, was) => was.lacks("networkConfig.hostConfig.dnsServers") },
      {
        paths: ["masterNode.vsphere.datastore"],
        when: (it) => it.lacks("controlPlaneNode.vsphereConfig.datastore"),
        doubt: "a known issue of this migration has it removed, with a webhook turned off",
      },
    ],
    limits: [
      {
        rule: "immutable-fields",
        onChange: (it) => it.isOn("<1.29.0"),
        fault: "which exists from 1.29, and the cluster is on {to}",
        fix: "Upgrade to 1.29 or later first.",
      },
      byGkectl,
      ...RECOMMENDED,
      withAnUpgrade,
      {
        id: "with-dataplane",
        onChange: (it) => it.makes("dataplane-v2"),
        fault: "and to Dataplane V2 as well",
        fix: "Migrate to Dataplane V2 first.",
        doubt: A_PREPARATION,
      },
      {
        id: "encryption",
        // Before 1.31 the same fault is a known failure.
        onChange: (it) =>
          it.isOn(">=1.31.0") &&
          it.has("secretsEncryption") &&
          it.isNot("secretsEncryption.generatedKey.disabled", true),
        fault: "while its Secrets are encrypted, which the new control plane could not read",
        fix: "Turn the encryption off and decrypt them first.",
        doubt: A_PREPARATION,
        at: "secretsEncryption",
      },
      {
        id: "balancer-first",
        onChange: (it) => it.balancer === "F5" || it.balancer === "Seesaw",
        fault: "which needs MetalLB or a manual load balancer",
        fix: "Migrate the load balancer too.",
        doubt: A_PREPARATION,
        source: docs.vmware("how-to/migrate-kubeception-controlplane-v2"),
      },
      withTheSameVip,
      {
        id: "auto-repair",
        withAdmin: (_, admin) => admin.is("autoRepairConfig.enabled", true),
        fault: "while its admin cluster has auto repair on",
        fix: "Turn that off until the migration is done.",
        doubt: A_PREPARATION,
      },
      {
        id: "node-ports",
        onChange: [
          (it) => it.exceeds("loadBalancer.manualLbConfig.controlPlaneNodePort", 0),
          (it) => it.exceeds("loadBalancer.manualLbConfig.konnectivityServerNodePort", 0),
        ],
        fault: "and keeps the node ports of its old control plane",
        fix: "Set the control plane and Konnectivity node ports to 0.",
        doubt: A_PREPARATION,
      },
      {
        id: "hostnames",
        onChange: (it) => it.lacks(`${CONTROL_PLANE_BLOCK}.ips[].hostname`),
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
    onChange: (it, was) => was.controlPlaneNodes === 1 && it.controlPlaneNodes === 3 && !it.throughProvider,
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
      { paths: ["network.hostConfig"], when: (_, was) => was.lacks("networkConfig.hostConfig.dnsServers") },
    ],
    limits: [
      { id: "too-early", onChange: (it) => it.isOn("<1.29.0"), fault: "which exists from 1.29", fix: UPGRADE_FIRST },
      ...RECOMMENDED,
      withAnUpgrade,
      withTheSameVip,
      {
        id: "data-disk",
        onChange: (it) => it.has("vcenter.dataDisk"),
        fault: "and keeps its data disk",
        fix: "Remove vCenter.dataDisk.",
        doubt: A_PREPARATION,
        at: "vcenter.dataDisk",
      },
      {
        id: "node-ports",
        onChange: (it) => it.exceeds("loadBalancer.manualLbConfig.controlPlaneNodePort", 0),
        fault: "and keeps the node port of its old control plane",
        fix: "Set it to 0.",
        doubt: A_PREPARATION,
      },
    ],
    source: OF_ADMINS,
  },
];
