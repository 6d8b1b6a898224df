import {
  CURRENT,
  flag,
  former,
  keyPath,
  projectId,
  region,
  section,
  text,
  type PageRows,
  type Requirement,
  type Rows,
  type Type,
} from "../row";
import { KEY_FILE, reference, serviceAccountKey, type FileKind } from "./shared";

const IF_CURRENT: Requirement = { when: (it) => it.isOn(CURRENT) };

function logs(path: string, what: string): PageRows {
  return {
    [`${path}.projectID`]: {
      type: projectId,
      about: `The project that takes the ${what}.`,
      formerKey: "projectid",
      required: IF_CURRENT,
      change: "never",
    },
    [`${path}.clusterLocation`]: {
      type: region,
      about: `The region that stores the ${what}.`,
      formerKey: "clusterlocation",
      required: IF_CURRENT,
      change: "never",
    },
    ...serviceAccountKey(`${path}.serviceAccountKey`, `${what}'`, KEY_FILE),
  };
}

export const cloudServiceRows = (kind: FileKind): Rows =>
  reference(kind, {
    "gkeConnect.projectID": {
      type: projectId,
      about: "The fleet's host project.",
      feeds: ["project"],
      required: { ...IF_CURRENT, always: true },
      change: "never",
    },
    "gkeConnect.location": {
      type: region,
      about: "The region of the fleet membership.",
      versions: ">=1.28.0",
      default: "global",
      change: "never",
    },
    ...serviceAccountKey("gkeConnect.registerServiceAccountKey", "connect-register", KEY_FILE),
    "gkeConnect.agentServiceAccountKeyPath": former(keyPath),

    gkeOnPremAPI: { type: section, about: "Enrolment in the GKE On-Prem API.", change: "by rule" },
    "gkeOnPremAPI.enabled": {
      type: flag,
      about: "Enrols the cluster.",
      default: true,
      ...(kind === "admin" && { required: { doubt: "the reference also gives it a default" } }),
    },
    "gkeOnPremAPI.location": {
      type: region,
      about: "The region that keeps the cluster's metadata.",
      feeds: ["location"],
      inherited: "stackdriver.clusterLocation",
      change: "never",
      // A cluster without the section may not be enrolled yet, and may then be in any region.
      changeableWhen: (it) => it.is("gkeOnPremAPI.enabled", false) || it.lacks("gkeOnPremAPI"),
    },

    stackdriver: {
      type: section,
      about: "Cloud Logging and Cloud Monitoring.",
      required: { ...IF_CURRENT, doubt: "gkectl can be told to skip this check" },
    },
    ...logs("stackdriver", "logs and metrics"),
    "stackdriver.disableVsphereResourceMetrics": {
      type: flag,
      about: "Collects no metrics from vSphere.",
      default: false,
    },
    "stackdriver.enableVPC": former(flag),

    cloudAuditLogging: { type: section, about: "Sends the API server's audit log to Cloud Audit Logs." },
    ...logs("cloudAuditLogging", "audit logs"),

    ...(kind === "user" && USAGE_METERING),
  });

const metered = (type: Type, about: string): PageRows[string] => ({
  type,
  about,
  required: IF_CURRENT,
  change: "never",
});

const USAGE_METERING: PageRows = {
  usageMetering: {
    type: section,
    about: "Exports usage to BigQuery. It is unsupported from 1.32.",
    rule: "cloud-services",
  },
  "usageMetering.bigQueryProjectID": metered(text, "The project of the dataset."),
  "usageMetering.bigQueryDatasetID": metered(text, "The dataset that takes the usage."),
  ...serviceAccountKey("usageMetering.bigQueryServiceAccountKey", "BigQuery", KEY_FILE),
  "usageMetering.enableConsumptionMetering": {
    ...metered(flag, "Meters what is consumed as well as what is requested."),
    required: { ...IF_CURRENT, doubt: "a flag that is left out reads as false" },
    default: false,
    // The section as a whole is fixed only up to 1.29, and has to go before a cluster becomes advanced.
    changeableWhen: (it) => it.isOn(">=1.30.0") && it.lacks("usageMetering"),
  },
};
