import type { Cluster } from "../../lib/model/cluster";
import { controlPlaneSize, isAdvanced } from "../../lib/model/cluster-facts";
import type { Model } from "../../lib/model/read";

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
  dualStack: ({ network }) => network.serviceRanges.all?.some(({ family }) => family === 6),
};

/** These are facts of any resource. */
export const OWN_FACTS: Readonly<Record<string, (model: Model) => string | boolean>> = {
  /** A listing counts as made by a provider, since the API shows it. */
  tool: ({ dialect }) => (dialect.isOwnFormat ? "file" : "provider"),
  state: ({ resource }) => resource.isState === true,
};
