import type { Cluster } from "../../lib/model/cluster";
import type { PodAddresses } from "../../lib/model/companion";
import type { Field } from "../../lib/model/field";
import type { Model } from "../../lib/model/read";
import type { Report } from "../../lib/rule/rule";
import { companionsOfKind, ifNotWhole, showsCompanions } from "../shared/cluster-file-fields";
import { changeOf } from "../../lib/changes/compare";
import { checkFixed, type Update } from "./fixed-fields";

/** Checks what only cluster files have, and a row of the field table cannot state. */
export function checkFileFields(update: Update): void {
  const { before, after, report } = update;
  if (!before.dialect.isOwnFormat || !after.dialect.isOwnFormat) return;
  const [had, has] = [before, after].map(({ native, platform }) =>
    (platform === "vmware" ? native : native.block("spec")).block("gkeOnPremAPI"),
  );
  if (has?.absent && had?.present)
    report(has, "this section cannot be removed once it has been there", { fix: "Keep it, and set enabled to false." });
  if (after.platform === "vmware") return;
  checkFixed(update, "this field", ({ native }) => native.text("namespace"));
  const [added] = companionsOfKind(after, "FlatIPMode");
  if (added && showsCompanions(before) && companionsOfKind(before, "FlatIPMode").length === 0)
    report(added.name, "flat mode with BGP cannot be turned on after creation", { doubtful: ifNotWhole(before) });
  for (const config of companionsOfKind(after, "ClusterCIDRConfig")) {
    const earlier =
      companionsOfKind(before, "ClusterCIDRConfig").find(({ name }) => name.known === config.name.known) ?? config;
    for (const family of ["ipv4", "ipv6"] as const) {
      const own = (cluster: Cluster): PodAddresses => (cluster === after ? config : earlier)[family];
      checkFixed(update, "the pod range", (cluster) => own(cluster).range);
      checkFixed(update, "a node's slice", (cluster) => own(cluster).slice);
    }
  }
}

/** A bmctl node keeps its address for cluster traffic. */
export function checkSecondAddresses(before: Model, after: Model, report: Report): void {
  if (after.platform === "vmware" || !before.dialect.isOwnFormat || !after.dialect.isOwnFormat) return;
  const old = secondAddressesOf(before);
  for (const [node, current] of secondAddressesOf(after)) {
    const was = node === undefined ? undefined : old.get(node);
    const change = was && changeOf(was, current);
    if (change) report(current, `a node's address for cluster traffic cannot change ${change}`, { was: [was] });
  }
}

function secondAddressesOf({ nodeGroups }: Model): Map<string | undefined, Field<string>> {
  return new Map(
    nodeGroups.flatMap(
      ({ block }) =>
        block.blocks(
          "nodeConfigs",
          (node) => [node.text("nodeIp").known, node.text("k8sIp", node.text("nodeIp").known)] as const,
        ).known,
    ),
  );
}
