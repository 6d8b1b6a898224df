import { bundle, GKECTL_ADMIN, guide } from "./guide";

// An advanced cluster takes one key for logging and audit logging.
const AUDIT = { projectID: "acme-fleet", clusterLocation: "us-west1", serviceAccountKeyPath: "logging.json" };
const audited = { cloudAuditLogging: AUDIT };

guide("vmware how-to/audit-logging", [
  { name: "new clusters with audit logs", gkectlCluster: [{ ...GKECTL_ADMIN, ...audited }, audited] },
  { name: "a user cluster turns them on", before: { gkectlCluster: {} }, gkectlCluster: audited },
  { name: "a user cluster turns them off", before: { gkectlCluster: audited }, gkectlCluster: {} },
  {
    name: "another service account",
    before: { gkectlCluster: { ...audited, gkeOnPremVersion: "1.30.1000-gke.83" } },
    gkectlCluster: {
      gkeOnPremVersion: "1.30.1000-gke.83",
      cloudAuditLogging: { ...AUDIT, serviceAccountKeyPath: "audit.json" },
    },
  },
  {
    name: "an old user cluster joins the fleet",
    before: { gkectlCluster: { gkeOnPremVersion: "1.16.11-gke.25", gkeConnect: undefined } },
    gkectlCluster: { gkeOnPremVersion: "1.16.11-gke.25" },
  },
  {
    name: "an admin cluster turns them on, which this page denies and the guide to updates allows",
    before: { gkectlCluster: GKECTL_ADMIN },
    gkectlCluster: { ...GKECTL_ADMIN, ...audited },
  },
  {
    name: "an admin cluster keeps them",
    before: { gkectlCluster: { ...GKECTL_ADMIN, ...audited } },
    gkectlCluster: { ...GKECTL_ADMIN, ...audited, "autoRepair.enabled": false },
  },
  {
    name: "another project than the fleet's",
    gkectlCluster: { cloudAuditLogging: { ...AUDIT, projectID: "acme-audit" } },
    gets: ["warns cloud-services"],
  },
  {
    name: "no key",
    gkectlCluster: { cloudAuditLogging: { ...AUDIT, serviceAccountKeyPath: undefined } },
    gets: ["blocks required-fields"],
  },
  {
    name: "no region",
    gkectlCluster: { cloudAuditLogging: { ...AUDIT, clusterLocation: undefined } },
    gets: ["blocks required-fields"],
  },
  {
    name: "a cluster outside any fleet",
    gkectlCluster: { ...audited, gkeConnect: undefined },
    gets: ["blocks required-fields"],
  },
]);

const backedUp = (version: string, datastore?: string) => ({
  ...GKECTL_ADMIN,
  bundlePath: bundle(version),
  clusterBackup: datastore && { datastore },
});

guide("vmware how-to/back-up-and-restore-an-admin-cluster-with-gkectl", [
  {
    name: "backups are turned on",
    before: { gkectlCluster: backedUp("1.30.1000-gke.83") },
    gkectlCluster: backedUp("1.30.1000-gke.83", "archive-1"),
  },
  {
    name: "backups are turned off",
    before: { gkectlCluster: backedUp("1.30.1000-gke.83", "archive-1") },
    gkectlCluster: backedUp("1.30.1000-gke.83"),
  },
  {
    name: "backups move to another datastore",
    before: { gkectlCluster: backedUp("1.30.1000-gke.83", "archive-1") },
    gkectlCluster: backedUp("1.30.1000-gke.83", "archive-2"),
  },
]);

guide("vmware how-to/back-up-and-restore-advanced-cluster-with-gkectl", [
  {
    name: "backups are turned on",
    before: { gkectlCluster: backedUp("1.35.600-gke.141") },
    gkectlCluster: backedUp("1.35.600-gke.141", "archive-1"),
  },
  {
    name: "an advanced cluster on 1.32",
    gkectlCluster: { ...backedUp("1.32.1000-gke.57", "archive-1"), enableAdvancedCluster: true },
  },
  {
    name: "an advanced cluster on 1.31",
    gkectlCluster: {
      ...backedUp("1.31.1000-gke.44", "archive-1"),
      enableAdvancedCluster: true,
      "antiAffinityGroups.enabled": false,
    },
    gets: ["blocks version-features"],
  },
  {
    name: "the section in a user cluster's file",
    gkectlCluster: { clusterBackup: { datastore: "archive-1" } },
    gets: ["warns unknown-keys"],
  },
]);

guide("vmware how-to/logging-and-monitoring", [
  { name: "no project", gkectlCluster: { "stackdriver.projectID": undefined }, gets: ["blocks required-fields"] },
  {
    name: "another region later",
    before: { gkectlCluster: {} },
    gkectlCluster: { "stackdriver.clusterLocation": "us-east4" },
    gets: ["blocks immutable-fields"],
  },
]);

guide("vmware how-to/monitoring-dashboards", [
  {
    name: "vSphere metrics are turned on for the dashboard of machines",
    before: { gkectlCluster: { "stackdriver.disableVsphereResourceMetrics": true } },
    gkectlCluster: { "stackdriver.disableVsphereResourceMetrics": false },
  },
]);

guide("vmware how-to/connect-to-cluster-console", [
  {
    name: "another administrator later",
    before: { vmwareCluster: {}, vmwareNodePool: {} },
    vmwareCluster: {
      "authorization.adminUsers": [{ username: "platform@example.com" }, { username: "oncall@example.com" }],
    },
    vmwareNodePool: {},
  },
  {
    name: "an admin cluster outside any fleet",
    gkectlCluster: { ...GKECTL_ADMIN, gkeConnect: undefined },
    gets: ["blocks required-fields"],
  },
]);
