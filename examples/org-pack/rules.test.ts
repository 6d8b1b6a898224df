import { testRule, unknown } from "gkeonprem-policy/testing";
import { test } from "node:test";
import { applicationLogs } from "./application-logs";
import { costCentre } from "./cost-centre";

testRule(
  costCentre,
  {
    valid: [
      { name: "a cluster with the annotation", vmwareCluster: { annotations: { "example.com/cost-centre": "4711" } } },
      { name: "another key", options: { key: "team" }, bareMetalCluster: { annotations: { team: "data" } } },
      { name: "an admin cluster", vmwareAdminCluster: {} },
      { name: "unknown annotations", vmwareCluster: { annotations: unknown }, notChecked: true },
    ],
    invalid: [
      {
        name: "a cluster without it",
        bareMetalCluster: {},
        findings: [{ path: "annotations", message: "is missing" }],
      },
    ],
  },
  test,
);

const LOGS = "clusterOperations.enableApplicationLogs";

testRule(
  applicationLogs,
  {
    valid: [
      { name: "a cluster that sends logs", bareMetalCluster: { [LOGS]: true } },
      { name: "an unknown setting", bareMetalCluster: { [LOGS]: unknown }, notChecked: true },
    ],
    invalid: [{ name: "a cluster that leaves it out", bareMetalCluster: {}, findings: [{ path: LOGS }] }],
  },
  test,
);
