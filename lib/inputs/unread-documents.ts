import { distance } from "fastest-levenshtein";
import { isObject } from "../util/objects";
import { quote } from "../util/printable";
import { API_GROUP, COMPANIONS } from "./bmctl/objects";
import type { Cursor } from "./cursor";

const BMCTL_VERSION = "baremetal.cluster.gke.io/v1";
const SERVER_KINDS = /^OnPrem(?:AdminCluster|UserCluster|NodePool)$/;

/** Says why a document that is plainly meant as a cluster or a part of one cannot be read as that. */
export function whyUnreadDocument(object: Cursor): string | undefined {
  const [kind, apiVersion] = [object.at("kind").text, object.at("apiVersion").text];
  if (SERVER_KINDS.test(kind ?? ""))
    return `holds an ${kind}, which is the admin cluster's own record; check the gkectl file, or what \`gcloud container vmware clusters describe\` prints`;
  const meant = kindMeantBy(object, kind ?? "", apiVersion ?? "");
  if (meant === undefined) return undefined;
  if (meant !== kind)
    return `has ${kind === undefined ? "a document without a kind" : `the kind ${quote(kind)}`}; write ${quote(meant)}`;
  const right = meant === "AdminCluster" || meant === "UserCluster" ? "v1" : BMCTL_VERSION;
  const isRight =
    right === "v1" ? !apiVersion?.includes("/") : COMPANIONS.includes(meant) || apiVersion?.startsWith(API_GROUP);
  return isRight
    ? undefined
    : `has a ${meant} ${apiVersion === undefined ? "without an apiVersion" : `with the apiVersion ${quote(apiVersion)}`}; write ${quote(right)}`;
}

/** Goes by the document's fields, or else by a kind that is within two letters of one of Google's. */
function kindMeantBy(object: Cursor, kind: string, apiVersion: string): string | undefined {
  const has = (...paths: string[]): boolean => paths.every((path) => object.at(path).value !== undefined);
  const near = (kinds: readonly string[]): string | undefined =>
    kinds.find((one) => distance(kind.toLowerCase().slice(0, 99), one.toLowerCase()) <= 2);
  // Inside a placeholder every field seems to be there.
  if (isObject(object.at("spec").value)) {
    if (has("spec.controlPlane.nodePoolSpec", "spec.clusterNetwork")) return "Cluster";
    if (has("spec.clusterName") && object.at("spec.nodes").items.some((node) => node.at("address").isGiven))
      return "NodePool";
  }
  if (apiVersion.includes(".gke.io/"))
    return near(apiVersion.startsWith(API_GROUP) ? ["Cluster", "NodePool", ...COMPANIONS] : COMPANIONS);
  const named = apiVersion.includes("/") && !has("network") ? undefined : near(["AdminCluster", "UserCluster"]);
  if (named ?? !(isObject(object.value) && has("network", "loadBalancer"))) return named;
  return has("bundlePath") ? "AdminCluster" : has("gkeOnPremVersion") ? "UserCluster" : undefined;
}
