import type { IssueRow } from "./row";

/** No declaration shows whether a cluster meets these, but they bear on the choice of a release. */
export const vmwareIssuesInRoutes: readonly IssueRow[] = [
  {
    id: "multipath-and-csi",
    versions: "1.15 - 1.28",
    problem:
      "multipathd on the nodes, as NetApp Trident may need it, disturbs the vSphere CSI driver and keeps pods from starting",
    workaround: "Turn multipathd off.",
    onlyInRoutes: true,
  },
  {
    id: "mirrored-machine",
    kind: "user",
    versions: "1.16 - 1.29",
    problem:
      "a Controlplane V2 upgrade may stall if gkectl delete machine was ever run on a mirrored control plane machine",
    workaround: "Remove that machine's finalizer, repair the node and resume the upgrade.",
    onlyInRoutes: true,
  },
  {
    id: "credentials-file-emptied",
    kind: "admin",
    versions: "1.16 - 1.30",
    problem:
      "upgrading the admin workstation empties the accounts in credential.yaml, and misspells the private registry's entry",
    workaround: "Correct the file after each upgrade of the workstation.",
    onlyInRoutes: true,
  },
  {
    id: "missing-nfs-common",
    versions: "1.28.0 - 1.28.100",
    problem: "the Ubuntu image lacks nfs-common, so NFS volumes may not mount",
    workaround: "Use a later patch, or install the package with Google's DaemonSet.",
    onlyInRoutes: true,
  },
  {
    id: "metadata-under-service-controls",
    versions: "1.28.0 - 1.28.100",
    problem: "metrics lose their metadata labels under VPC Service Controls",
    workaround: "Use a later patch, or go back to the former metadata agent.",
    onlyInRoutes: true,
  },
  {
    id: "workstation-disk",
    versions: "1.28",
    problem: "gkectl prepare refuses an admin workstation with less than 100 GB of disk",
    workaround: "Enlarge the disk in its configuration file before you upgrade the workstation.",
    onlyInRoutes: true,
  },
  {
    id: "workstation-image-memory",
    kind: "admin",
    versions: "1.30.0 - 1.30.500 || 1.31.0 - 1.31.100",
    problem: "gkeadm may run out of memory while it verifies the admin workstation's image",
    workaround: "Run it on a machine with more memory.",
    onlyInRoutes: true,
  },
  {
    id: "trident-refused",
    versions: "1.30",
    problem: "gkectl upgrade wrongly reports NetApp Trident's CSI driver as unsupported",
    workaround: "Run it with --skip-pre-upgrade-checks.",
    onlyInRoutes: true,
  },
  {
    id: "invalid-ca-bundle",
    versions: "1.31",
    problem: "custom resources may be refused if their definition has a placeholder for its caBundle",
    workaround: "Remove the caBundle field from such definitions.",
    onlyInRoutes: true,
  },
  {
    id: "network-pods-wait",
    versions: "1.31",
    problem: "in the upgrade from 1.30, the network pods of new control plane nodes can wait for 15 minutes or more",
    workaround: "Let the upgrade run on, since they start once the whole control plane is on 1.31.",
    onlyInRoutes: true,
  },
  {
    id: "in-tree-storage-class",
    kind: "user",
    versions: "1.33 - 1.34",
    problem: "the upgrade may stall if the StorageClass standard still uses the in-tree vSphere provisioner",
    workaround: "Delete that StorageClass, which leaves its volumes alone, and then the provisioner's failed job.",
    onlyInRoutes: true,
  },
  {
    id: "stale-vcenter-views",
    versions: "<1.35.0",
    problem: "vsphere-metrics-exporter can flood vCenter until it stops answering",
    workaround: "Restart that pod in the admin and user clusters.",
    onlyInRoutes: true,
  },
  {
    id: "rotated-ca-without-fix",
    versions: "1.33",
    problem: "the conversion to an advanced cluster fails if its certificate authorities were ever rotated",
    workaround: "First copy the active CA Secrets to their names without a version, as Google describes.",
    onlyInRoutes: true,
  },
  {
    id: "stale-control-plane-node",
    versions: "1.33",
    problem: "the advanced upgrade from 1.32 can stall on a control plane node that does not register",
    workaround: "Delete the stale Node object, and restart that machine's kubelet.",
    onlyInRoutes: true,
  },
  {
    id: "calico-left-in-admin",
    kind: "admin",
    versions: "1.30",
    problem:
      "an upgrade that moves the cluster to Dataplane V2 leaves Calico installed, which may cause timeouts on later nodes",
    workaround: "Once all nodes have migrated, remove the annotation features.onprem.cluster.gke.io/dpv2-migration.",
    onlyInRoutes: true,
  },
];
