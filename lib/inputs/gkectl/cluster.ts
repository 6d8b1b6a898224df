import { GKECTL_BALANCERS, GKECTL_CLUSTER, values } from "../../model/cluster-file-shapes";
import { UNKNOWN, type Resource } from "../../model/resource";
import { textAt, type Props } from "../../util/objects";
import { parseVersion } from "../../google/version";
import { Cursor, nested } from "../cursor";
import { addressPoolsAt, asPartial, isPartial, projectAt, regionAt, taintsAt } from "../cluster-file-parts";
import { ipBlockAt, networkOf, type OpenBlockFile } from "./network";

const BUNDLE = /gke-onprem-vsphere-(\d[\w.-]*?)(?:[-.]full)?\.tgz$/;
const VCENTER = values("address", "datacenter", "cluster", "resourcePool", "folder", "datastore", "storagePolicyName");

/** Reads an AdminCluster, or a UserCluster with its pools. */
export function readGkectl(top: Cursor, open: OpenBlockFile): Resource[] {
  const kind = top.at("kind").text ?? "";
  const isAdmin = kind === "AdminCluster";
  const name = textAt(top.at("name").written) || undefined;
  const resource = { id: name ? `${kind}/${name}` : kind, type: `gkectl:${kind}`, name };
  if (isPartial(top, isAdmin ? "bundlePath" : "gkeOnPremVersion", "network", "loadBalancer"))
    return [asPartial(resource, top)];

  const cluster = translateCluster(top, isAdmin, open).translated();
  // An admin cluster without a name gets a random one, so its VIP is all that tells it from others.
  const vip = top.at("loadBalancer.vips.controlPlaneVIP").text;
  const cloud = isAdmin && !name && vip ? { alias: `admin at ${vip}` } : undefined;
  const pools = (isAdmin ? [] : top.at("nodePools").items).map((pool, index): Resource => {
    const own = textAt(pool.at("name").written) || undefined;
    return {
      id: `${resource.id}/nodePools/${own ?? index}`,
      type: "gkectl:NodePool",
      name: own,
      ...translatePool(pool, top, cluster.props).translated(),
    };
  });
  return [{ ...resource, ...cluster, cloud }, ...pools];
}

function translateCluster(top: Cursor, isAdmin: boolean, open: OpenBlockFile): Cursor {
  const [balancer, master, bundle] = [
    top.at("loadBalancer"),
    top.at(isAdmin ? "adminMaster" : "masterNode"),
    top.at("bundlePath"),
  ];
  const version = isAdmin
    ? bundle.as(bundle.isGiven ? (BUNDLE.exec(String(bundle.written))?.[1] ?? UNKNOWN) : undefined)
    : top.at("gkeOnPremVersion");
  const seesawFile = kindOf(balancer).value === "Seesaw" ? open(balancer.at("seesaw.ipBlockFilePath")) : undefined;
  const { networkConfig, hasTopologyDomains } = networkOf(top, isAdmin, seesawFile, open);
  const hasOwnNodes = hasTopologyDomains || top.at("network.controlPlaneIPBlock.ips").holdsValue;
  const [stackdriverKey, auditKey] = ["stackdriver", "cloudAuditLogging"].map(
    (block) => top.at(`${block}.serviceAccountKeyPath`).text,
  );
  return top.block({
    name: top.at("name"),
    project: projectAt(top.at("gkeConnect.projectID"), top.at("stackdriver.projectID")),
    location: regionAt(top.at("gkeOnPremAPI.location"), top.at("stackdriver.clusterLocation")),
    onPremVersion: version,
    enableAdvancedCluster: top.at("enableAdvancedCluster").flag(),
    networkConfig,
    loadBalancer: loadBalancerAt(balancer, isAdmin, seesawFile),
    controlPlaneNode: master.block({
      cpus: master.at("cpus"),
      memory: master.at("memoryMB").or(isAdmin ? 16384 : undefined),
      // The pages disagree on an admin cluster's default. Only one of three replicas has addresses of its own.
      replicas: master.at("replicas").or(isAdmin && hasOwnNodes ? 3 : undefined),
      autoResizeConfig: nested(master.at("autoResize.enabled").flag(), "enabled"),
      vsphereConfig: master.at("vsphere").pick(values("datastore", "storagePolicyName")),
    }),
    vcenter: top.at("vCenter").pick({ ...VCENTER, dataDisk: "value" }),
    antiAffinityGroups: nested(top.at("antiAffinityGroups.enabled").inverted(), "aagConfigDisabled"),
    autoRepairConfig: nested(top.at("autoRepair.enabled").flag(), "enabled"),
    privateRegistryConfig: top.at("privateRegistry").pick(values("address")),
    ...(isAdmin
      ? { imageType: top.at("osImageType"), proxy: top.at("proxy").pick(values("url", "noProxy")) }
      : userFieldsOf(top, version, hasOwnNodes)),
    native: top.block({
      ...top.picked(GKECTL_CLUSTER),
      hasTopologyDomains: top.as(hasTopologyDomains),
      hasTwoKeys: top
        .at("cloudAuditLogging.serviceAccountKeyPath")
        .as(Boolean(stackdriverKey && auditKey) && stackdriverKey !== auditKey),
    }),
  });
}

function userFieldsOf(top: Cursor, version: Cursor, hasOwnNodes: boolean): Record<string, Cursor> {
  const release = parseVersion(version.text ?? "");
  return {
    // Files of older releases mean kubeception by leaving it out.
    enableControlPlaneV2: top
      .at("enableControlplaneV2")
      .flag()
      .or(hasOwnNodes || (release ? release.atLeast("1.28") : UNKNOWN)),
    dataplaneV2: top.block({
      dataplaneV2Enabled: top.at("enableDataplaneV2").flag().or(false),
      advancedNetworking: top.at("advancedNetworking").flag().or(false),
    }),
    disableBundledIngress: top.at("disableBundledIngress").flag(),
    vmTrackingEnabled: top.at("enableVMTracking").flag().or(false),
    storage: nested(top.at("storage.vSphereCSIDisabled").flag(), "vsphereCsiDisabled"),
  };
}

/** Takes the kind in any case, since Google's pages also write `F5BigIp`. */
function kindOf(balancer: Cursor): Cursor {
  const kind = balancer.at("kind");
  return kind.as(GKECTL_BALANCERS.find((one) => one.toLowerCase() === kind.text?.toLowerCase()) ?? kind.value);
}

/** The kind decides. A section of another kind may be left over beside it. */
function loadBalancerAt(balancer: Cursor, isAdmin: boolean, seesawFile: Cursor | undefined): Cursor {
  const [kind, vips, manual, f5, seesaw] = [
    kindOf(balancer),
    balancer.at("vips"),
    balancer.at("manualLB"),
    balancer.at("f5BigIP"),
    balancer.at("seesaw"),
  ];
  const chosen = kind.as({});
  const ports = [
    "ingressHttp",
    "ingressHttps",
    "controlPlane",
    "konnectivityServer",
    ...(isAdmin ? ["addons"] : []),
  ].map((port) => `${port}NodePort`);
  const seesawBlocks =
    seesawFile?.value === UNKNOWN ? seesawFile : seesawFile?.at("blocks").list((block) => ipBlockAt(block));
  const configs: Record<string, Record<string, Cursor>> = {
    MetalLB: {
      metalLbConfig: chosen.block(isAdmin ? {} : { addressPools: addressPoolsAt(balancer.at("metalLB.addressPools")) }),
    },
    ManualLB: { manualLbConfig: chosen.block(manual.picked(values(...ports))) },
    F5BigIP: {
      f5Config: chosen.block({
        address: f5.at("address"),
        partition: f5.at("partition"),
        snatPool: f5.at("snatPoolName"),
      }),
    },
    Seesaw: {
      seesawConfig: chosen.block({
        masterIp: seesaw.at("masterIP"),
        enableHa: seesaw.at("enableHA").flag(),
        ipBlocks: seesawBlocks,
      }),
    },
  };
  return balancer.block({
    ...(Object.hasOwn(configs, kind.text ?? "") ? configs[kind.text ?? ""] : { metalLbConfig: kind.as(UNKNOWN) }),
    vipConfig: vips.block({
      controlPlaneVip: vips.at("controlPlaneVIP"),
      [isAdmin ? "addonsVip" : "ingressVip"]: vips.at(isAdmin ? "addonsVIP" : "ingressVIP"),
    }),
  });
}

function translatePool(pool: Cursor, top: Cursor, cluster: Props): Cursor {
  const vsphere = pool.at("vsphere");
  return pool.block({
    name: pool.at("name"),
    project: pool.as(cluster.project),
    location: pool.as(cluster.location),
    vmwareCluster: top.at("name"),
    onPremVersion: pool.at("gkeOnPremVersion"),
    config: pool.block({
      ...pool.picked({ ...values("cpus", "memoryMb", "replicas", "bootDiskSizeGb"), labels: "map" }),
      memoryMb: pool.at("memoryMB"),
      bootDiskSizeGb: pool.at("bootDiskSizeGB"),
      imageType: pool.at("osImageType"),
      image: pool.at("osImage"),
      enableLoadBalancer: pool.at("enableLoadBalancer").flag(),
      taints: taintsAt(pool.at("taints")),
      vsphereConfig: vsphere.block({
        ...vsphere.picked(values("datastore", "storagePolicyName")),
        hostGroups: vsphere.at("hostgroups").list(),
      }),
    }),
    nodePoolAutoscaling: pool.at("autoscaling").pick(values("minReplicas", "maxReplicas")),
    native: pool.pick({ topologyDomains: "list" }),
  });
}
