import type { Rule } from "../lib/rule/rule";
import { trust } from "../lib/rule/validate";
import { ruleAmong } from "../lib/engine/rule-set";
import fleet from "../lib/engine/required-rules/fleet";
import notChecked from "../lib/engine/required-rules/not-checked";
import autoRepair from "./capacity/auto-repair";
import autoscaling from "./capacity/autoscaling";
import machineSize from "./capacity/machine-size";
import maintenanceDrain from "./capacity/maintenance-drain";
import nodeSettings from "./capacity/node-settings";
import scaleLimits from "./capacity/scale-limits";
import workerCount from "./capacity/worker-count";
import clusterDeletion from "./changes/cluster-deletion";
import clusterReplacement from "./changes/cluster-replacement";
import deletionProtection from "./changes/deletion-protection";
import immutableFields from "./changes/immutable-fields";
import newCluster from "./changes/new-cluster";
import upgradePath from "./changes/upgrade-path";
import antiAffinity from "./core/anti-affinity";
import cidrOverlap from "./core/cidr-overlap";
import cidrPrivate from "./core/cidr-private";
import cidrSyntax from "./core/cidr-syntax";
import controlPlaneHa from "./core/control-plane-ha";
import controlPlaneReplicas from "./core/control-plane-replicas";
import taintEffect from "./core/taint-effect";
import taintSyntax from "./core/taint-syntax";
import versionAllowed from "./core/version-allowed";
import versionFormat from "./core/version-format";
import versionSupported from "./core/version-supported";
import cloudServices from "./files/cloud-services";
import clusterType from "./files/cluster-type";
import endpoints from "./files/endpoints";
import podAddressing from "./files/pod-addressing";
import requiredFields from "./files/required-fields";
import seesaw from "./files/seesaw";
import topologyDomains from "./files/topology-domains";
import adminClusterMatch from "./identity/admin-cluster-match";
import adminUsers from "./identity/admin-users";
import annotations from "./identity/annotations";
import binaryAuthorization from "./identity/binary-authorization";
import labels from "./identity/labels";
import names from "./identity/names";
import nonRootLogin from "./identity/non-root-login";
import proxy from "./identity/proxy";
import references from "./identity/references";
import skippedPreflight from "./identity/skipped-preflight";
import vcenter from "./identity/vcenter";
import addressPools from "./load-balancers/address-pools";
import bgpPeers from "./load-balancers/bgp-peers";
import ingressVipInPool from "./load-balancers/ingress-vip-in-pool";
import loadBalancerMode from "./load-balancers/load-balancer-mode";
import loadBalancerPorts from "./load-balancers/load-balancer-ports";
import loadBalancerResilience from "./load-balancers/load-balancer-resilience";
import vipSubnet from "./load-balancers/vip-subnet";
import addressConflict from "./network/address-conflict";
import addressSyntax from "./network/address-syntax";
import addressUnique from "./network/address-unique";
import autoscalerHeadroom from "./network/autoscaler-headroom";
import cidrSize from "./network/cidr-size";
import dnsNtp from "./network/dns-ntp";
import hostnames from "./network/hostnames";
import maxPodsPerNode from "./network/max-pods-per-node";
import nodeSubnet from "./network/node-subnet";
import podCapacity from "./network/pod-capacity";
import reservedRanges from "./network/reserved-ranges";
import riskyRanges from "./network/risky-ranges";
import staticIpCapacity from "./network/static-ip-capacity";
import imageType from "./versions/image-type";
import knownIssues from "./versions/known-issues";
import platformVersion from "./versions/platform-version";
import versionDeprecations from "./versions/version-deprecations";
import versionFeatures from "./versions/version-features";
import versionSkew from "./versions/version-skew";
import fieldTypes from "./fields/field-types";
import fieldValues from "./fields/field-values";
import unknownKeys from "./fields/unknown-keys";
import vipPlacement from "./load-balancers/vip-placement";
import knownFailures from "./versions/known-failures";
import guideRequirements from "./fields/guide-requirements";
import annotationModes from "./identity/annotation-modes";
import companions from "./files/companions";
import versionReleased from "./versions/version-released";
import addressPlan from "./network/address-plan";

/** Holds the rules under the name of their folder. */
const byTopic: Record<string, Rule[]> = {
  core: [
    cidrSyntax,
    cidrPrivate,
    cidrOverlap,
    controlPlaneReplicas,
    controlPlaneHa,
    antiAffinity,
    taintEffect,
    taintSyntax,
    versionFormat,
    versionAllowed,
    versionSupported,
    notChecked,
  ],
  network: [
    cidrSize,
    podCapacity,
    maxPodsPerNode,
    reservedRanges,
    addressPlan,
    riskyRanges,
    addressSyntax,
    addressUnique,
    addressConflict,
    nodeSubnet,
    staticIpCapacity,
    autoscalerHeadroom,
    hostnames,
    fleet,
    dnsNtp,
  ],
  "load-balancers": [
    loadBalancerMode,
    addressPools,
    ingressVipInPool,
    vipSubnet,
    vipPlacement,
    loadBalancerPorts,
    bgpPeers,
    loadBalancerResilience,
  ],
  capacity: [machineSize, autoscaling, workerCount, nodeSettings, autoRepair, maintenanceDrain, scaleLimits],
  versions: [
    versionReleased,
    versionSkew,
    platformVersion,
    versionFeatures,
    versionDeprecations,
    imageType,
    knownIssues,
    knownFailures,
  ],
  identity: [
    names,
    references,
    adminClusterMatch,
    labels,
    annotations,
    annotationModes,
    vcenter,
    proxy,
    adminUsers,
    skippedPreflight,
    binaryAuthorization,
    nonRootLogin,
  ],
  files: [requiredFields, clusterType, cloudServices, podAddressing, companions, endpoints, seesaw, topologyDomains],
  // These come after the rules that report a malformed address or version in words of their own.
  fields: [fieldTypes, fieldValues, guideRequirements, unknownKeys],
  changes: [immutableFields, upgradePath, clusterReplacement, newCluster, clusterDeletion, deletionProtection],
};

export const rules: readonly Rule[] = Object.entries(byTopic).flatMap(([topic, ofTopic]) =>
  ofTopic.map((rule) => trust({ ...rule, topic })),
);

/** Gives one of this pack's rules, and throws for an id that it does not have. */
export function ruleById(id: string): Rule {
  return ruleAmong(rules, id);
}
