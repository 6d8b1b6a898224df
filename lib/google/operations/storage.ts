import { GIVEN, NOT_GIVEN } from "../fields/row";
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
