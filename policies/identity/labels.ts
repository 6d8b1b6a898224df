import { docs, pages } from "../../lib/google/sources";
import { defineRule } from "../../lib/rule/rule";
import { keyFault, valueFault } from "../shared/kubernetes-names";

const RESERVED = /^(?:[^/]*\.)?(kubernetes\.io|k8s\.io|googleapis\.com)\//;
const KUBELET_MAY_SET =
  /^(?:[^/]*\.)?(?:node|kubelet|topology|beta)\.kubernetes\.io\/|^kubernetes\.io\/(?:hostname|os|arch)$/;

export default defineRule({
  id: "labels",
  summary: "Node labels are ones that Kubernetes accepts.",
  why: "These are Kubernetes labels, not Google Cloud ones: upper case, a DNS prefix and an empty value are fine, and spaces are not. On VMware, the namespaces kubernetes.io, k8s.io and googleapis.com are reserved.",
  fix: "Respell the label.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  sources: [docs.kubernetes("overview/working-with-objects/labels"), pages.vmwareUserConfig],
  example: {
    fails: { vmwareNodePool: { "config.labels": { team: "data platform" } } },
    passes: { vmwareNodePool: { "config.labels": { team: "data-platform" } } },
  },

  resource({ nodeGroups, platform }, { report }) {
    for (const { key, value } of nodeGroups.flatMap(({ labels }) => labels.known)) {
      const badKey = keyFault(key.known ?? "");
      const badValue = value.known === undefined ? undefined : valueFault(value.known);
      if (badKey) report(key, `label key ${key} ${badKey}`);
      const prefix = platform === "vmware" && !badKey ? RESERVED.exec(key.known ?? "")?.[1] : undefined;
      if (prefix)
        report(key, `label key ${key} is in the reserved namespace ${prefix}`, {
          fix: "Use a prefix of your own.",
          doubtful: KUBELET_MAY_SET.test(key.known ?? "") && "Kubernetes lets a kubelet set this one",
        });
      if (badValue) report(value, `label value ${value} ${badValue}`);
    }
  },
});
