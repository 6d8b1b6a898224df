import { fieldTable, type FieldTable } from "../../google/field-table";
import { parseVersion } from "../../google/version";
import { UNKNOWN, type Resource } from "../../model/resource";
import { isObject, textAt, type Props } from "../../util/objects";
import { asPartial, projectAt, regionAt, wiredByPlaceholder } from "../cluster-file-parts";
import type { Cursor } from "../cursor";
import { inApiSpelling, TableReader, type Exceptions } from "../table-reader";
import { ipBlockAt, networkOf, type OpenBlockFile } from "./network";

const BUNDLE = /gke-onprem-vsphere-(\d[\w.-]*?)(?:[-.]full)?\.tgz$/;
/** Reads an AdminCluster, or a UserCluster with its pools. */
export function readGkectl(top: Cursor, open: OpenBlockFile): Resource[] {
  const kind = top.at("kind").text ?? "";
  const isAdmin = kind === "AdminCluster";
  const name = textAt(top.at("name").written) || undefined;
  const resource = { id: name ? `${kind}/${name}` : kind, type: `gkectl:${kind}`, name };
  const partial = asPartial(resource, top, isAdmin ? "bundlePath" : "gkeOnPremVersion", "network", "loadBalancer");
  if (partial) return [partial];

  const cluster = translateCluster(top, isAdmin, open);
  // An admin cluster without a name gets a random one, so its VIP is all that tells it from others.
  const vip = top.at("loadBalancer.vips.controlPlaneVIP").text;
  const cloud = isAdmin && !name && vip ? { alias: `admin at ${vip}` } : undefined;
  const pools = (isAdmin ? [] : top.at("nodePools").items).map((pool, index): Resource => {
    const own = textAt(pool.at("name").written) || undefined;
    return {
      id: `${resource.id}/nodePools/${own ?? index}`,
      type: "gkectl:NodePool",
      name: own,
      ...translatePool(pool, top, cluster.props),
      ...wiredByPlaceholder(top.at("name"), resource),
    };
  });
  return [{ ...resource, ...cluster, cloud }, ...pools];
}

type Translated = Pick<Resource, "props" | "spelled">;

function translateCluster(top: Cursor, isAdmin: boolean, openFile: OpenBlockFile): Translated {
  const [table, reader] = [fieldTable(isAdmin ? "vmware admin" : "vmware user"), new TableReader()];
  const blockFiles: Cursor[] = [];
  const open: OpenBlockFile = (path) => {
    const file = openFile(path);
    if (isObject(file.value)) blockFiles.push(reader.read(file, fieldTable("IP block file").file));
    return file;
  };
  const [kind, master, bundle] = [
    kindOf(top.at("loadBalancer.kind"), table),
    top.at(isAdmin ? "adminMaster" : "masterNode"),
    top.at("bundlePath"),
  ];
  const version = isAdmin
    ? bundle.as(bundle.isGiven ? (BUNDLE.exec(String(bundle.written))?.[1] ?? UNKNOWN) : undefined)
    : top.at("gkeOnPremVersion");
  const release = parseVersion(version.text ?? "");
  const seesawFile = kind.value === "Seesaw" ? open(top.at("loadBalancer.seesaw.ipBlockFilePath")) : undefined;
  const { values, hasTopologyDomains, secondBlock } = networkOf(top, isAdmin, seesawFile, open);
  for (const one of top.at("network.additionalNodeInterfaces").items)
    if (one.at("type").value === "static") open(one.at("ipBlockFilePath"));
  const hasOwnNodes = hasTopologyDomains || top.at("network.controlPlaneIPBlock.ips").holdsValue;

  const parts = inApiSpelling(top, table, {
    places: {
      networkConfig: top.at("network").or({}),
      controlPlaneNode: isAdmin ? master.or({}) : master,
      dataplaneV2: top,
      ...balancerOf(kind),
    },
    values: {
      ...values,
      project: projectAt(top.at("gkeConnect.projectID"), top.at("stackdriver.projectID")),
      location: regionAt(top.at("gkeOnPremAPI.location"), top.at("stackdriver.clusterLocation")),
      onPremVersion: version,
      // Files of older releases mean kubeception by leaving it out.
      enableControlPlaneV2: top
        .at("enableControlplaneV2")
        .flag()
        .or(hasOwnNodes || (release ? release.atLeast("1.28") : UNKNOWN)),
      // The pages disagree on an admin cluster's default. Only one of three replicas has addresses of its own.
      "controlPlaneNode.replicas": master
        .at("replicas")
        .integer()
        .or(isAdmin && hasOwnNodes ? 3 : undefined),
      "loadBalancer.seesawConfig.ipBlocks":
        seesawFile?.value === UNKNOWN ? seesawFile : seesawFile?.at("blocks").list((block) => ipBlockAt(block)),
    },
  });

  const [loggingKey, auditKey] = [
    top.at("stackdriver.serviceAccountKeyPath"),
    top.at("cloudAuditLogging.serviceAccountKeyPath"),
  ];
  return reader.resourceOf(top, { ...parts, ipBlockFiles: top.listOf(blockFiles) }, reader.read(top, table.file), {
    hasTopologyDomains: top.as(hasTopologyDomains),
    ...(secondBlock && { hasTwoControlPlaneBlocks: secondBlock.as(true) }),
    hasTwoKeys: auditKey.as(Boolean(loggingKey.text && auditKey.text) && loggingKey.text !== auditKey.text),
  });
}

/** Takes the kind in any case, since Google's pages also write `F5BigIp`. */
function kindOf(kind: Cursor, { file }: FieldTable): Cursor {
  const kinds = Object.keys(file.byPath.get("loadBalancer.kind")?.type.words ?? {});
  return kind.as(kinds.find((one) => one.toLowerCase() === kind.text?.toLowerCase()) ?? UNKNOWN);
}

/** The kind decides which of the API's blocks is there. A section of another kind may be left over in the file. */
function balancerOf(kind: Cursor): Exceptions["places"] {
  const chosen = kind.as({});
  return {
    "loadBalancer.metalLbConfig": kind.value === UNKNOWN ? kind : kind.value === "MetalLB" && chosen,
    "loadBalancer.manualLbConfig": kind.value === "ManualLB" && chosen,
    "loadBalancer.f5Config": kind.value === "F5BigIP" && chosen,
    "loadBalancer.seesawConfig": kind.value === "Seesaw" && chosen,
  };
}

function translatePool(pool: Cursor, top: Cursor, cluster: Props): Translated {
  const [table, reader] = [fieldTable("vmware pool"), new TableReader()];
  const parts = inApiSpelling(pool, table, {
    places: { config: pool },
    values: { project: pool.as(cluster.project), location: pool.as(cluster.location), vmwareCluster: top.at("name") },
  });
  return reader.resourceOf(pool, parts, reader.read(pool, table.file), {});
}
