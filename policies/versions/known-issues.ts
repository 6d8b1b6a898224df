import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { modeField } from "../../lib/model/load-balancer";
import { label } from "../../lib/model/naming";
import { fateOf } from "../../lib/model/resource";
import { defineRule, type Report } from "../../lib/rule/rule";
import { knownIssues, type KnownIssue, type Setting } from "../../lib/google/known-issues";
import { VersionRange } from "../../lib/google/version-range";

/** This is the field by which a resource has a setting, if it does. */
type Has = () => Field<unknown> | false | undefined;

const issues = knownIssues.rows.map((issue) => ({ ...issue, range: new VersionRange(issue.versions) }));

export default defineRule({
  id: "known-issues",
  summary: "A cluster's release has no known issue that its declaration reveals.",
  why: "Google lists these releases as broken, some of them only with a certain setting.",
  fix: "Use a release that has the fix, or follow the workaround in Google's known issues.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: knownIssues.sources,
  example: {
    fails: { bareMetalCluster: { bareMetalVersion: "1.30.200-gke.101" } },
    passes: { bareMetalCluster: { bareMetalVersion: "1.30.1200-gke.63" } },
  },

  cluster(cluster, { report }) {
    for (const issue of issuesOf(cluster)) {
      const field = issue.setting ? ownSettings[issue.setting]?.(cluster) : cluster.version;
      if (field) reportIssue(issue, field, cluster, report);
    }
  },

  poolOf({ annotations }, cluster, { report }) {
    check(cluster, "pool without annotations", () => annotations.length === 0 && annotations.field, report);
  },

  userOf(user, admin, { report }) {
    const [own, above] = [user.network.maxPodsPerNode, admin.network.maxPodsPerNode];
    const differs: Has = () => own.known !== undefined && above.known !== undefined && own.known !== above.known && own;
    check(user, "other pod density than the admin cluster", differs, report);
  },

  change(after, before, { report }) {
    const [from, to] = [before.version.known, after.version.known];
    const skips: Has = () => from && to?.minorsAheadOf(from) === 2 && after.version;
    if (after.kind !== "pool" && fateOf(after.resource) !== "replaced")
      check(after, "skip-minor upgrade", skips, report);
  },
});

const longName = (most: number) => (cluster: Cluster) => (cluster.name.known?.length ?? 0) > most && cluster.name;

const ownSettings: Partial<Record<Setting, (cluster: Cluster) => ReturnType<Has>>> = {
  "upper-case control plane hostname": ({ network }) =>
    network.controlPlaneBlock.hosts.known.find(({ hostname }) => /[A-Z]/.test(hostname.known ?? ""))?.hostname,
  "missing hostnames": ({ network }) => network.hosts.known.filter(({ hostname }) => hostname.absent)[1]?.hostname,
  "CIDR in an IP block": ({ nodes }) => nodes.known.find(({ prefix }) => prefix !== undefined)?.field,
  // An omitted port gets a default, so only a written 0 is safe.
  "node port on an HA admin cluster": ({ controlPlane, loadBalancer }) => {
    const port = loadBalancer.nodePorts.controlPlane;
    const isSet = port.known !== undefined || (port.absent && port.raw === undefined);
    return controlPlane.replicas.known === 3 && modeField(loadBalancer, "manual") && isSet && port;
  },
  "managed through the API": ({ dialect, resource, version }) => (!dialect.isOwnFormat || resource.isState) && version,
  "name over 48 characters": longName(48),
  "name over 45 characters": longName(45),
  "Binary Authorization with a load balancer pool": ({ binaryAuthorization: mode, loadBalancer }) =>
    mode.known === "PROJECT_SINGLETON_POLICY_ENFORCE" && loadBalancer.nodeGroup.block.present && mode,
  "multiple network interfaces": ({ network }) => network.multiNic.known && network.multiNic,
  "multiple network interfaces behind a proxy": ({ network, proxy, containerRuntime }) =>
    network.multiNic.known && proxy.url.known && containerRuntime.known !== "DOCKER" && network.multiNic,
  "layer 2 load balancing": ({ kind, loadBalancer, version }) =>
    (kind === "admin" ? loadBalancer.modes.all?.length === 0 : modeField(loadBalancer, "MetalLB")) && version,
};

function issuesOf({ platform, kind, version: { known: version } }: Cluster): KnownIssue[] {
  if (!version) return [];
  return issues.filter(
    (one) => one.platform === platform && (one.kind ?? kind) === kind && one.range.includes(version),
  );
}

function check(cluster: Cluster, setting: Setting, has: Has, report: Report): void {
  for (const issue of issuesOf(cluster)) {
    const field = issue.setting === setting && has();
    if (field) reportIssue(issue, field, cluster, report);
  }
}

function reportIssue(issue: KnownIssue, field: Field<unknown>, cluster: Cluster, report: Report): void {
  const whose = field.resource === cluster.resource ? "" : `, the version of ${label(cluster)}`;
  report(field, `on ${cluster.version.known ?? ""}${whose}, ${issue.problem} (affects ${issue.versions})`, {
    related: [cluster.version],
    aspect: issue.versions,
  });
}
