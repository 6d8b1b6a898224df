import { ModelFacts } from "../../lib/changes/facts";

import { Block } from "../../lib/model/block";
import type { Cluster } from "../../lib/model/cluster";
import { isAdvanced } from "../../lib/model/cluster-facts";
import { defineRule, type Report } from "../../lib/rule/rule";
import { bmctlSpec, checkAgree, gkectlFields } from "../shared/cluster-file-fields";
import { docs, pages } from "../../lib/google/sources";

const ONLY_IF_NEW = "Google refuses it only for a new cluster";

export default defineRule({
  id: "cloud-services",
  summary: "The Google Cloud services in a bmctl or gkectl file agree on their project, their region and their keys.",
  finds: [
    "bmctl: a regional `gkeConnect.location` that is not that of `clusterOperations` and `gkeOnPremAPI`; the API enabled without a location.",
    "gkectl: a `preparedSecrets.namespace` that does not start with `gke-onprem-secrets-`.",
    "As warnings, in gkectl: two keys for logging and audit logging on an advanced cluster; services in two projects or regions, and `usageMetering` from 1.32, which only new clusters are refused; prepared secrets beside a credential file.",
    "As warnings: a location for an API that is turned off; a proxy or a registry key with Workload Identity cluster authentication.",
  ],
  why: "Creation fails at these, late and on the admin workstation. Keys are compared by their paths, which are neither opened nor printed.",
  fix: "Give all services one project and one region.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  only: { ownFormats: true },
  sources: [
    pages.bmctlReference,
    pages.vmwareUserConfig,
    docs.vmware("how-to/create-admin-cluster"),
    docs.bareMetal("installing/wi-cluster-auth"),
  ],
  example: {
    fails: { bmctlCluster: { "spec.gkeConnect.location": "europe-west4" } },
    passes: { bmctlCluster: { "spec.gkeConnect.location": "us-west1" } },
  },

  cluster(cluster, { report }) {
    if (!cluster.dialect.isOwnFormat) return;
    const own = cluster.platform === "vmware" ? gkectlFields(cluster) : bmctlSpec(cluster);
    const api = own.block("gkeOnPremAPI");
    const [enabled, location] = [api.flag("enabled"), api.text("location")];
    if (enabled.known === false && location.known)
      report(location, "the On-Prem API is turned off, and has a location", {
        fix: "Remove it.",
        doubtful: "Google states no failure",
      });
    if (cluster.platform === "vmware") {
      checkGkectl(cluster, own, report);
      return;
    }
    if (enabled.known && location.absent)
      report(location, "the On-Prem API is turned on, and has no location", { fix: "Name its region." });
    const membership = own.block("gkeConnect").text("location");
    if (membership.known !== "global")
      for (const other of [own.block("clusterOperations").text("location"), location])
        checkAgree(other, membership, report, {});
    checkKeyless(cluster, report);
  },
});

function checkKeyless(cluster: Cluster, report: Report): void {
  const { native, version, role, proxy } = cluster;
  const keys = native.text("keyPaths");
  if (keys.known === undefined || keys.known === "all" || role.known === "user" || !version.known?.atLeast("1.30"))
    return;
  const doubtful = "the file shows that mode only by the keys that it lacks";
  const mode = "Workload Identity cluster authentication";
  if (keys.known === "registry")
    report(keys, `${mode} takes no key`, { fix: "Remove it, or give the other keys too.", doubtful });
  // With the annotation, `annotation-modes` is certain of it.
  if (
    proxy.url.known &&
    !new ModelFacts(cluster).hasAnnotation(
      "baremetal.cluster.gke.io/enable-workload-identity-cluster-authentication",
      "true",
    )
  )
    report(proxy.url, `${mode} does not support a proxy`, { fix: "Use service account keys.", doubtful });
}

function checkGkectl(cluster: Cluster, own: Block, report: Report): void {
  const [connect, logging, audit] = [own.block("gkeConnect"), own.block("stackdriver"), own.block("cloudAuditLogging")];
  const regional = connect.text("location").known === "global" ? [] : [connect.text("location")];
  for (const fields of [
    [connect, logging, audit].map((service) => service.text("projectID")),
    [
      logging.text("clusterLocation"),
      audit.text("clusterLocation"),
      own.block("gkeOnPremAPI").text("location"),
      ...regional,
    ],
  ]) {
    const [first, ...others] = fields.filter(({ absent }) => !absent);
    if (first) for (const other of others) checkAgree(first, other, report, { doubtful: ONLY_IF_NEW });
  }
  const twoKeys = own.flag("hasTwoKeys");
  if (twoKeys.known && isAdvanced(cluster))
    report(twoKeys, "an advanced cluster takes one key for logging and audit logging, and this is another", {
      fix: "Use the key of stackdriver.",
      doubtful: "Google's guide to a minimal installation has two",
    });
  const metering = own.block("usageMetering");
  if (metering.present && (cluster.version.known?.atLeast("1.32") || isAdvanced(cluster)))
    report(metering, "usage metering is not supported from 1.32, or on an advanced cluster", {
      fix: "Remove it.",
      doubtful: ONLY_IF_NEW,
    });

  const namespace = own.block("preparedSecrets").text("namespace");
  if (namespace.known === undefined) return;
  if (!namespace.known.startsWith("gke-onprem-secrets-"))
    report(namespace, `namespace ${namespace} does not start with gke-onprem-secrets-`, {
      fix: "Name the namespace of `gkectl prepare secrets`.",
    });
  const file = own.at("vCenter.credentials.fileRef");
  if (file.present)
    report(file, "a credential file is given beside prepared secrets", {
      fix: "Remove it.",
      doubtful: "Google states no failure",
    });
}
