import { fieldTable } from "../../google/field-table";
import { UNKNOWN, type Resource } from "../../model/resource";
import type { Props } from "../../util/objects";
import { projectAt, regionAt } from "../cluster-file-parts";
import { nested, type Cursor } from "../cursor";
import { inApiSpelling, LAST_APPLIED, TableReader, type Exceptions } from "../table-reader";

const KEY_PATHS = [
  "gkeConnectAgentServiceAccountKeyPath",
  "gkeConnectRegisterServiceAccountKeyPath",
  "cloudOperationsServiceAccountKeyPath",
];

type Translated = Pick<Resource, "props" | "spelled">;

/** Reads a Cluster object by the field table, with the header and the other objects that configure it. */
export function translateCluster(
  object: Cursor,
  header: Cursor,
  companions: readonly Cursor[] | undefined,
  standsAlone: boolean,
): Translated {
  const [table, reader, spec] = [fieldTable("bare-metal user"), new TableReader(), object.at("spec")];
  const [noProxy, accounts] = [
    spec.at("proxy.noProxy"),
    spec.at("clusterSecurity.authorization.clusterAdmin.gcpAccounts"),
  ];
  const concurrency = spec.at("nodePoolUpgradeStrategy.concurrentNodePools").word({ 0: "CONCURRENT", 1: "SERIAL" });
  const balancer = balancerOf(spec.at("loadBalancer"));
  const parts = inApiSpelling(object, table, {
    places: { networkConfig: spec.at("clusterNetwork").or({}), ...balancer.places },
    values: {
      annotations: object.at("metadata.annotations").map(LAST_APPLIED),
      project: projectAt(spec.at("gkeConnect.projectID"), spec.at("clusterOperations.projectID")),
      location: regionAt(spec.at("gkeOnPremAPI.location"), spec.at("clusterOperations.location")),
      "proxy.noProxies": noProxy.text
        ? noProxy.listOf(noProxy.text.split(",").map((host) => noProxy.as(host.trim())))
        : noProxy.list(),
      securityConfig: nested(
        accounts.list((account) => nested(account, "username")),
        "authorization",
        "adminUsers",
      ),
      upgradePolicy: nested(concurrency, "policy"),
      ...balancer.values,
    },
  });

  const own = reader.read(object, table.file);
  const providers = own.namedParts.spec?.namedParts.authentication?.listedParts ?? [];
  const [registryKey, hasOtherKeys] = [header.at("gcrKeyPath"), KEY_PATHS.some((key) => header.at(key).isGiven)];
  const keys = hasOtherKeys ? "all" : registryKey.isGiven ? "registry" : "none";
  return reader.resourceOf(object, parts, own, {
    namespace: object.at("metadata.namespace"),
    oidc: spec
      .at("authentication")
      .listOf(providers.flatMap(({ namedParts: { oidc } }) => (oidc?.isGiven ? oidc : []))),
    header: reader.read(header, fieldTable("header").file),
    keyPaths: registryKey.as(header.isGiven ? keys : undefined),
    standsAlone: header.as(standsAlone || undefined),
    companions: companions && object.listOf(companions.map((one) => reader.read(one, fieldTable("companion").file))),
  });
}

/** The API has a block for each mode, where the file has two words. */
function balancerOf(balancer: Cursor): Required<Exceptions> {
  const [mode, type] = [balancer.at("mode"), balancer.at("type").or("layer2")];
  const chosen = mode.value === "bundled" ? type : mode;
  const isKnown =
    mode.value === "manual" || (mode.value === "bundled" && (type.value === "layer2" || type.value === "bgp"));
  return {
    places: {
      "loadBalancer.metalLbConfig": isKnown ? chosen.value === "layer2" && mode.as({}) : chosen.as(UNKNOWN),
      "loadBalancer.bgpLbConfig": isKnown && chosen.value === "bgp" && type.as({}),
    },
    values: { "loadBalancer.manualLbConfig": mode.value === "manual" ? nested(mode.as(true), "enabled") : undefined },
  };
}

/** Reads a NodePool object. It takes the project and location of its cluster, where that is in sight. */
export function translatePool(
  object: Cursor,
  cluster: Props | undefined,
  clusterOfNamespace: Cursor | undefined,
): Translated {
  const [table, reader] = [fieldTable("bare-metal pool"), new TableReader()];
  const parts = inApiSpelling(object, table, {
    values: {
      annotations: object.at("metadata.annotations").map(LAST_APPLIED),
      project: object.as(cluster?.project),
      location: object.as(cluster?.location),
    },
  });
  return reader.resourceOf(object, parts, reader.read(object, table.file), {
    namespace: object.at("metadata.namespace"),
    clusterOfNamespace,
  });
}
