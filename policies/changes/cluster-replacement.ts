import { defineRule } from "../../lib/rule/rule";
import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { list } from "../../lib/util/words";
import { changeOf } from "../shared/differences";
import { docs } from "../shared/sources";

export default defineRule({
  id: "cluster-replacement",
  summary: "A change does not destroy and recreate a cluster.",
  why: "The providers replace a cluster, with all its workloads, for a new name, location, project, admin cluster membership or vCenter network.",
  fix: "Restore the previous value, or waive this finding if the cluster is meant to be rebuilt.",
  level: "mandatory",
  severity: "critical",
  basis: "practice",
  sources: [docs.provider("vmware_cluster"), docs.provider("bare_metal_cluster")],
  example: {
    before: { vmwareCluster: { "networkConfig.vcenterNetwork": "vlan-202" } },
    replacedBy: ["networkConfig.vcenterNetwork"],
    fails: { vmwareCluster: { "networkConfig.vcenterNetwork": "vlan-202-apps" } },
    passes: { vmwareCluster: { description: "Storefront workloads" } },
  },

  change(after, before, { report }) {
    const paths = after.resource.replacedBy;
    if (!paths || after.kind === "pool" || before.kind === "pool") return;
    const olds = replacingFields(before);
    const changes = replacingFields(after)
      .map((field, index) => ({ field, how: changeOf(olds[index] ?? field, field) }))
      .filter(({ field, how }) => how !== undefined || paths.includes(field.path));
    const related = changes.map(({ field }) => field);
    const causes = [
      ...changes.map(({ field, how }) => `${field.path} changes${how ? ` ${how}` : ""}`),
      ...paths.filter((path) => !related.some((field) => field.path.startsWith(path))).map((path) => `${path} changes`),
    ];
    const cause = causes.length > 0 ? list(causes) : "it is tainted or its replacement was asked for";
    const details = causes.length > 0 ? { related } : { fix: "Untaint it or drop the request, or waive this finding." };
    report(related[0] ?? after.root, `the cluster would be destroyed and recreated, because ${cause}`, details);
  },
});

function replacingFields({ name, location, project, parent, network }: Cluster): Field<unknown>[] {
  return [name, location, project, parent, network.vcenterNetwork];
}
