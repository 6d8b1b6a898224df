import { pages } from "../../sources";
import { flag, from, listOf, matching, NO_STATED_FAILURE, section, text, url, type PageRows } from "../row";
import { needsAnnotation } from "./previews";

const secretKey = (path: string, what: string): PageRows => ({
  [`${path}.name`]: { type: text, about: `The Secret that holds ${what}.`, required: true },
  [`${path}.key`]: {
    type: matching(/^[\w.-]+$/, "a key of a Secret"),
    about: "The key within that Secret.",
    required: true,
  },
  [`${path}.optional`]: { type: flag, about: "Lets the Secret or its key be missing.", default: false },
});

const VERTICAL = "spec.verticalPodAutoscaling";

export const autoscalingRows = from(pages.bmctlReference, {
  "spec.metricsAdapter": {
    type: section,
    about: "Custom metrics for horizontal pod autoscaling.",
    versions: ">=1.34.0",
    limits: [needsAnnotation("metrics-adapter")],
  },
  "spec.metricsAdapter.prometheus.url": {
    type: url,
    about: "The Prometheus server's URL.",
    doubt: NO_STATED_FAILURE,
    required: true,
  },
  "spec.metricsAdapter.prometheus.orgID": { type: text, about: "The value of the header X-Scope-OrgID." },
  ...secretKey("spec.metricsAdapter.prometheus.auth.configSecretRef", "the server's credentials"),
  "spec.metricsAdapter.rules": {
    type: section,
    about: "The rules that discover metrics.",
    required: { when: (it) => it.has("spec.metricsAdapter.prometheus") },
  },
  "spec.metricsAdapter.rules.configMapKeyRefs": {
    type: listOf(section),
    about: "Where those rules are, in the order of merging.",
    required: true,
  },
  "spec.metricsAdapter.rules.configMapKeyRefs[].name": { type: text, about: "The ConfigMap's name.", required: true },
  "spec.metricsAdapter.rules.configMapKeyRefs[].key": {
    type: matching(/^[\w.-]+$/, "a key of a ConfigMap"),
    about: "The key within it.",
    required: true,
  },

  [VERTICAL]: {
    type: section,
    about: "Vertical pod autoscaling.",
    versions: ">=1.33.0",
    limits: [needsAnnotation("vertical-pod-autoscaler")],
  },
  [`${VERTICAL}.enableUpdater`]: { type: flag, about: "Applies the recommendations too.", default: false },
  [`${VERTICAL}.enableMemorySaver`]: {
    type: flag,
    about: "Tracks only the pods that have an autoscaler.",
    default: false,
  },
  [`${VERTICAL}.prometheus`]: {
    type: section,
    about: "A Prometheus server that keeps the history.",
    versions: ">=1.34.0",
  },
  [`${VERTICAL}.prometheus.url`]: { type: url, about: "The server's URL.", doubt: NO_STATED_FAILURE, required: true },
  [`${VERTICAL}.prometheus.auth.basicAuth.usernameRef`]: {
    type: section,
    about: "Where the user name is.",
    required: true,
  },
  ...secretKey(`${VERTICAL}.prometheus.auth.basicAuth.usernameRef`, "the user name"),
  [`${VERTICAL}.prometheus.auth.basicAuth.passwordRef`]: {
    type: section,
    about: "Where the password is.",
    required: true,
  },
  ...secretKey(`${VERTICAL}.prometheus.auth.basicAuth.passwordRef`, "the password"),
  ...secretKey(`${VERTICAL}.prometheus.auth.bearerTokenAuth`, "the token"),
});
