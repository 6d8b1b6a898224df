import { isDeepStrictEqual } from "node:util";
import type { Version } from "../../lib/google/version";
import type { Address } from "../../lib/model/address";
import type { Cluster } from "../../lib/model/cluster";
import { controlPlaneSize, isAdvanced } from "../../lib/model/cluster-facts";
import type { Field } from "../../lib/model/field";
import type { List } from "../../lib/model/list";
import { previousOf, type Model } from "../../lib/model/read";
import { fateOf } from "../../lib/model/resource";
import type { Measure } from "../../lib/rule/rule";
import { changedFeatures, hasChanged } from "./changed-fields";
import type { Scope } from "./conditions";
import { removedFrom } from "./differences";

/** Works out a value that no single field holds. Undefined means that it cannot be told. */
type Fact = (cluster: Cluster) => string | boolean | number | undefined;

/** A condition may name these facts of a cluster. For a pool they are its cluster's. */
export const CLUSTER_FACTS: Readonly<Record<string, Fact>> = {
  advanced(cluster) {
    const { advanced, version, platform, dialect } = cluster;
    if (isAdvanced(cluster)) return true;
    // A cluster that does not say is advanced if it was created on a release where that is the default.
    return platform !== "vmware" ||
      advanced.known === false ||
      (advanced.absent && version.known?.before(dialect.advancedFrom))
      ? false
      : undefined;
  },
  role: ({ role }) => role.known,
  topologyDomains: ({ hasTopologyDomains }) => hasTopologyDomains,
  controlPlaneNodes: (cluster) => controlPlaneSize(cluster).size,
  /** This is MetalLB, BGP, manual, F5 or Seesaw. A bare metal admin cluster has no block for MetalLB. */
  balancer: ({ loadBalancer: { modes }, platform }) =>
    modes.all && (modes.all[0] ?? (platform === "bare-metal" ? "MetalLB" : undefined)),
  namesKeyFiles: ({ native }) =>
    [
      native.text("componentAccessServiceAccountKeyPath"),
      native.block("gkeConnect").text("registerServiceAccountKeyPath"),
      native.block("stackdriver").text("serviceAccountKeyPath"),
    ].some(({ raw }) => raw !== undefined),
  balancerNodes: ({ loadBalancer }) => loadBalancer.nodeGroup.nodes.length,
  dualStack: ({ network }) => network.serviceRanges.all?.some(({ family }) => family === 6),
};

/** These are facts of any resource. */
export const OWN_FACTS: Readonly<Record<string, (model: Model) => string | boolean>> = {
  platform: ({ platform }) => platform,
  throughProvider: ({ dialect }) => dialect.throughProvider,
  /** The change shows that the cluster is there already, so that nothing about a creation concerns it. */
  exists: ({ resource }) => resource.isState === true || ["updated", "kept"].includes(fateOf(resource)),
  /** The change destroys it, and makes it again under the same name. */
  recreated: (model) => fateOf(model.resource) === "replaced" && previousOf(model)?.name.peek === model.name.peek,
  deleted: ({ resource }) => fateOf(resource) === "destroyed",
  /** A listing counts as made by a provider, since the API shows it. */
  tool: ({ dialect }) => (dialect.isOwnFormat ? "file" : "provider"),
  state: ({ resource }) => resource.isState === true,
};

type Value = string | boolean | number | undefined;

/** These facts need the previous state, a relative or the cluster's pools. One that gives a field holds by that field. */
export const WIDER_FACTS: Readonly<Record<string, (scope: Scope) => Value | Field<unknown>>> = {
  direction: ofVersions((from, to) => ["down", "none", "up"][Math.sign(to.compare(from)) + 1]),
  /** The declaration differs from its previous state in anything at all. */
  edited: ({ model, before }) => before && !isDeepStrictEqual(before.resource.props, model.resource.props),
  minors: ofVersions((from, to) => to.minorsAheadOf(from)),
  removedControlPlaneNodes: ofControlPlanes((old, current) => removedFrom(old, current).length),
  addedControlPlaneNodes: ofControlPlanes((old, current) => removedFrom(current, old).length),
  keptControlPlaneNodes: ofControlPlanes((old, current) => old.known.length - removedFrom(old, current).length),
  /** Counts the features that a VMware update changes. */
  features: ({ model, before }) => before && changedFeatures(before, model).length,
  /** The load balancer's kind, the control plane's kind or its number of nodes changes. */
  migrates: ({ model, before }) =>
    before &&
    ["loadBalancer.kind", "enableControlPlaneV2", "controlPlaneNode.replicas"].some((path) =>
      hasChanged(before, model, path),
    ),
  /** A pool is held at another version than its cluster's. */
  behindCluster({ model: { version }, cluster }) {
    const own = version.known;
    const above = own && cluster?.version.known;
    return above !== undefined && own?.compare(above) !== 0 && version;
  },
  minorsBehindCluster: ({ model: { version }, cluster }) =>
    version.known && cluster?.version.known?.minorsAheadOf(version.known),
  pools: ({ family }) => family?.pools,
  balancerPools: ({ family }) => family?.sum(balancerPools).exact,
  otherPodDensity({ cluster, admin }) {
    const [own, above] = [cluster?.network.maxPodsPerNode, admin?.network.maxPodsPerNode.known];
    return own?.known !== undefined && above !== undefined && own.known !== above && own;
  },
  twoMissingHostnames: ({ cluster }) =>
    cluster?.network.hosts.known.filter(({ hostname }) => hostname.absent)[1]?.hostname ?? false,
  cidrAmongNodes: ({ cluster }) => cluster?.nodes.known.find(({ prefix }) => prefix !== undefined)?.field ?? false,
  /** An omitted port gets a default, so only a written 0 is none. */
  hasControlPlaneNodePort({ cluster }) {
    const port = cluster?.loadBalancer.nodePorts.controlPlane;
    return port && (port.known !== undefined || (port.absent && port.raw === undefined)) && port;
  },
};

export const balancerPools: Measure = ({ runsLoadBalancer: { known } }) =>
  known === undefined ? undefined : Number(known);

function ofVersions(fact: (from: Version, to: Version) => Value): (scope: Scope) => Value {
  return ({ model, before }) => {
    const to = model.version.known;
    const from = to && before?.version.known;
    return from && fact(from, to);
  };
}

function ofControlPlanes(fact: (old: List<Address>, current: List<Address>) => Value): (scope: Scope) => Value {
  return ({ model, before }) => {
    if (model.kind === "pool" || !before || before.kind === "pool") return undefined;
    const [old, current] = [before.controlPlane.nodeGroup.nodes, model.controlPlane.nodeGroup.nodes];
    return old !== current && current.all?.length && old.all?.length ? fact(old, current) : undefined;
  };
}

export function factNamed(name: string): ((scope: Scope) => Value | Field<unknown>) | undefined {
  const [ofCluster, own] = [CLUSTER_FACTS[name], OWN_FACTS[name]];
  if (ofCluster) return ({ cluster }) => cluster && ofCluster(cluster);
  return own ? ({ model }) => own(model) : WIDER_FACTS[name];
}
