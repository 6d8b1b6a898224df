import { ALWAYS } from "../condition";
import { docs } from "../sources";
import { byGkectl } from "./migration-limits";
import { A_PREPARATION, CLUSTERS, UPGRADE_FIRST, type Operation } from "./row";

export const storageMigrations: readonly Operation[] = [
  {
    id: "storage-policy",
    name: "Migration to a storage policy",
    how: "From 1.29, with gkectl.",
    does: "moves the cluster from a datastore to a storage policy",
    platform: "vmware",
    kinds: CLUSTERS,
    onChange: [
      (it, was) =>
        was.lacks("vcenter.storagePolicyName") && it.has("vcenter.storagePolicyName") && it.lacks("vcenter.datastore"),
      (it, was) =>
        it.role === "user" &&
        was.lacks("controlPlaneNode.vsphereConfig.storagePolicyName") &&
        it.lacks("controlPlaneNode.vsphereConfig.datastore") &&
        it.has("controlPlaneNode.vsphereConfig.storagePolicyName"),
    ],
    at: "vcenter.storagePolicyName",
    mayChange: [{ paths: ["vCenter.datastore", "vCenter.storagePolicyName", "masterNode.vsphere"] }],
    limits: [
      {
        id: "too-early",
        onChange: (it) => it.isOn("<1.29.0"),
        fault: "which exists from 1.29",
        fix: UPGRADE_FIRST,
        onlyOfFiles: true,
      },
      {
        id: "too-early",
        onChange: (it, was) =>
          it.isOn("1.29") &&
          it.role === "user" &&
          it.has("vcenter.storagePolicyName") &&
          was.lacks("vcenter.storagePolicyName") &&
          was.lacks("controlPlaneNode.vsphereConfig.storagePolicyName"),
        fault: "which for a whole cluster at once exists from 1.30",
        fix: "Move the control plane and each pool by itself, or upgrade first.",
        doubt: A_PREPARATION,
      },
      {
        id: "admin-first",
        withAdmin: (_, admin) => admin.controlPlaneNodes === 1,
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
    onChange: (it, was) =>
      was.has("vcenter.storagePolicyName") && it.lacks("vcenter.storagePolicyName") && it.has("vcenter.datastore"),
    at: "vcenter.storagePolicyName",
    // The limit below is the one finding.
    mayChange: [{ paths: ["vCenter.datastore", "vCenter.storagePolicyName"] }],
    limits: [
      {
        rule: "immutable-fields",
        onChange: ALWAYS,
        fault: "and that migration goes only one way",
        fix: "Keep the policy.",
        onlyOfFiles: true,
      },
    ],
    source: docs.vmware("how-to/migrate-datastore-spbm"),
  },
];
