import {
  BMCTL_CLUSTER_SPEC,
  BMCTL_COMPANION,
  BMCTL_HEADER,
  BMCTL_OIDC,
  BMCTL_POOL_SPEC,
} from "../../model/cluster-file-shapes";
import { UNKNOWN } from "../../model/resource";
import type { Props } from "../../util/objects";
import { Cursor, nested } from "../cursor";
import { addressPoolsAt, projectAt, regionAt, taintsAt } from "../cluster-file-parts";

const KEY_PATHS = [
  "gkeConnectAgentServiceAccountKeyPath",
  "gkeConnectRegisterServiceAccountKeyPath",
  "cloudOperationsServiceAccountKeyPath",
];
/** It repeats the whole object, secrets included. */
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Gives a Cluster object in the model's spelling. */
export function translateCluster(object: Cursor, header: Cursor, companions: readonly Cursor[] | undefined): Cursor {
  const spec = object.at("spec");
  const [network, controlPlane, storage, proxy] = [
    spec.at("clusterNetwork"),
    spec.at("controlPlane.nodePoolSpec"),
    spec.at("storage"),
    spec.at("proxy"),
  ];
  const [noProxy, accounts] = [proxy.at("noProxy"), spec.at("clusterSecurity.authorization.clusterAdmin.gcpAccounts")];
  const volumes = (key: string): Cursor =>
    storage.at(key).block({ path: storage.at(`${key}.path`), storageClass: storage.at(`${key}.storageClassName`) });
  const [registryKey, hasOtherKeys] = [header.at("gcrKeyPath"), KEY_PATHS.some((key) => header.at(key).isGiven)];
  const keys = hasOtherKeys ? "all" : registryKey.isGiven ? "registry" : "none";
  return object.block({
    ...commonOf(object),
    project: projectAt(spec.at("gkeConnect.projectID"), spec.at("clusterOperations.projectID")),
    location: regionAt(spec.at("gkeOnPremAPI.location"), spec.at("clusterOperations.location")),
    networkConfig: network.block({
      islandModeCidr: network.block({
        podAddressCidrBlocks: network.at("pods.cidrBlocks").list(),
        serviceAddressCidrBlocks: network.at("services.cidrBlocks").list(),
      }),
      advancedNetworking: network.at("advancedNetworking").flag().or(false),
      multipleNetworkInterfacesConfig: nested(network.at("multipleNetworkInterfaces").flag(), "enabled"),
      srIovConfig: nested(network.at("sriovOperator").flag(), "enabled"),
    }),
    disableBundledIngress: network.at("bundledIngress").inverted(),
    controlPlane: nested(nodePoolAt(controlPlane), "controlPlaneNodePoolConfig", "nodePoolConfig"),
    loadBalancer: loadBalancerAt(spec.at("loadBalancer")),
    nodeConfig: spec.at("nodeConfig").block({
      maxPodsPerNode: spec.at("nodeConfig.podDensity.maxPodsPerNode"),
      containerRuntime: spec.at("nodeConfig.containerRuntime").word({ containerd: "CONTAINERD", docker: "DOCKER" }),
    }),
    proxy: proxy.block({
      uri: proxy.at("url"),
      noProxies: noProxy.text
        ? noProxy.listOf(noProxy.text.split(",").map((host) => noProxy.as(host.trim())))
        : noProxy.list(),
    }),
    maintenanceConfig: nested(spec.at("maintenanceBlocks.cidrBlocks").list(), "maintenanceAddressCidrBlocks"),
    nodeAccessConfig: nested(spec.at("nodeAccess.loginUser"), "loginUser"),
    securityConfig: nested(
      accounts.list((account) => nested(account, "username")),
      "authorization",
      "adminUsers",
    ),
    binaryAuthorization: nested(
      spec.at("binaryAuthorization.evaluationMode").word({ DISABLED: "DISABLED", DISABLE: "DISABLED" }),
      "evaluationMode",
    ),
    storage: storage.block({
      lvpNodeMountsConfig: volumes("lvpNodeMounts"),
      lvpShareConfig: storage
        .at("lvpShare")
        .block({ lvpConfig: volumes("lvpShare"), sharedPathPvCount: storage.at("lvpShare.numPVUnderSharedPath") }),
    }),
    osEnvironmentConfig: nested(spec.at("osEnvironmentConfig.addPackageRepo").inverted(), "packageRepoExcluded"),
    native: object.block({
      namespace: object.at("metadata.namespace"),
      spec: spec.pick(BMCTL_CLUSTER_SPEC),
      oidc: oidcAt(spec.at("authentication")),
      header: header.pick(BMCTL_HEADER),
      keyPaths: registryKey.as(header.isGiven ? keys : undefined),
      companions: companions && object.listOf(companions.map((one) => one.pick(BMCTL_COMPANION))),
    }),
  });
}

/** Gives a NodePool object. It takes the project and location of its cluster, where that is in the same file. */
export function translatePool(
  object: Cursor,
  cluster: Props | undefined,
  clusterOfNamespace: Cursor | undefined,
): Cursor {
  const spec = object.at("spec");
  return object.block({
    ...commonOf(object),
    project: object.as(cluster?.project),
    location: object.as(cluster?.location),
    bareMetalCluster: spec.at("clusterName"),
    nodePoolConfig: nodePoolAt(spec),
    native: object.block({
      namespace: object.at("metadata.namespace"),
      clusterOfNamespace,
      spec: spec.pick(BMCTL_POOL_SPEC),
    }),
  });
}

function commonOf(object: Cursor): Record<string, Cursor> {
  return {
    name: object.at("metadata.name"),
    annotations: object.at("metadata.annotations").map(LAST_APPLIED),
    bareMetalVersion: object.at("spec.anthosBareMetalVersion"),
  };
}

function nodePoolAt(spec: Cursor): Cursor {
  const kubelet = spec.at("kubeletConfig");
  return spec.block({
    nodeConfigs: spec.at("nodes").list((node) => {
      const [address, second] = [node.at("address"), node.at("k8sIP")];
      return node.block({
        nodeIp: address,
        k8sIp: second.value === address.value ? undefined : second,
        labels: node.at("labels").map(),
      });
    }),
    operatingSystem: spec.at("operatingSystem").word({ linux: "LINUX" }),
    taints: taintsAt(spec.at("taints")),
    labels: spec.at("labels").map(),
    kubeletConfig: kubelet.block({
      registryPullQps: kubelet.at("registryPullQPS"),
      registryBurst: kubelet.at("registryBurst"),
    }),
  });
}

function loadBalancerAt(balancer: Cursor): Cursor {
  const [mode, type, vips] = [balancer.at("mode"), balancer.at("type").or("layer2"), balancer.at("vips")];
  const bundled = {
    addressPools: addressPoolsAt(balancer.at("addressPools")),
    loadBalancerNodePoolConfig: nested(nodePoolAt(balancer.at("nodePoolSpec")), "nodePoolConfig"),
  };
  const peers = balancer.at("bgpPeers").list((peer) =>
    peer.block({
      ipAddress: peer.at("ip"),
      asn: peer.at("asn"),
      controlPlaneNodes: peer.at("controlPlaneNodes").list(),
    }),
  );
  let config: Record<string, Cursor> = {
    metalLbConfig: mode.value === "bundled" ? type.as(UNKNOWN) : mode.as(UNKNOWN),
  };
  if (mode.value === "manual") config = { manualLbConfig: nested(mode.as(true), "enabled") };
  else if (mode.value === "bundled" && type.value === "layer2") config = { metalLbConfig: mode.as({}).block(bundled) };
  else if (mode.value === "bundled" && type.value === "bgp")
    config = { bgpLbConfig: type.as({}).block({ ...bundled, asn: balancer.at("localASN"), bgpPeerConfigs: peers }) };
  return balancer.block({
    ...config,
    portConfig: nested(balancer.at("ports.controlPlaneLBPort"), "controlPlaneLoadBalancerPort"),
    vipConfig: vips.block({ controlPlaneVip: vips.at("controlPlaneVIP"), ingressVip: vips.at("ingressVIP") }),
  });
}

/** `authentication` is a mapping in some releases and a list in others. */
function oidcAt(authentication: Cursor): Cursor {
  const providers = Array.isArray(authentication.value) ? authentication.items : [authentication];
  return authentication.listOf(
    providers.map((one) => one.at("oidc").pick(BMCTL_OIDC)).filter(({ isGiven }) => isGiven),
  );
}
