import { defineRule } from "../../lib/rule/rule";
import { keyFault, valueFault } from "../shared/kubernetes-names";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "labels",
  summary: "Node labels are ones that Kubernetes accepts.",
  why: "These are Kubernetes labels, not Google Cloud ones: upper case, a DNS prefix and an empty value are fine, and spaces are not.",
  fix: "Respell the label.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  sources: [docs.kubernetes("overview/working-with-objects/labels")],
  example: {
    fails: { vmwareNodePool: { "config.labels": { team: "data platform" } } },
    passes: { vmwareNodePool: { "config.labels": { team: "data-platform" } } },
  },

  resource({ nodeGroups }, { report }) {
    for (const { key, value } of nodeGroups.flatMap(({ labels }) => labels.known)) {
      const badKey = keyFault(key.known ?? "");
      const badValue = value.known === undefined ? undefined : valueFault(value.known);
      if (badKey) report(key, `label key ${key} ${badKey}`);
      if (badValue) report(value, `label value ${value} ${badValue}`);
    }
  },
});
