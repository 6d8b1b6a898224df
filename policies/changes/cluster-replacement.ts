import { replacingFields } from "../../lib/changes/replacements";
import { label } from "../../lib/model/naming";
import { fateOf, fullStackNameOf, leaves, type Resource } from "../../lib/model/resource";
import { dayOf } from "../../lib/util/days";
import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { changeOf } from "../../lib/changes/compare";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "cluster-replacement",
  summary: "A change does not destroy and recreate a cluster.",
  finds: [
    "A change that forces a replacement, or a replacement that was asked for.",
    "A cluster that is deleted or forgotten at one address and created at another, as in a rename without a `moved` block or an alias.",
    "A cluster that one Pulumi stack creates while the state of another holds it, as in a copied stack.",
  ],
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

  creation(cluster, { report }) {
    const { heldBy } = cluster.resource;
    if (!heldBy) return;
    const stored = heldBy.entry?.isCurrent ? undefined : heldBy.entry;
    const when = stored ? ` on ${dayOf(stored.asOf)}, by the inventory` : "";
    const holds = `the stack ${fullStackNameOf(heldBy)} ${stored ? "held" : "holds"} it${when}`;
    report(cluster.name, `${label(cluster)} would be created, but ${holds}`, {
      fix: "Give a new cluster its own name. To take this one over, use `pulumi state move`, or the option `import` and then `pulumi state delete` there. Waive this finding for a stack that is only ever previewed.",
      aspect: "held",
      doubtful: stored && "it may have been destroyed since",
    });
  },

  change(after, before, { report }) {
    const { replacedBy: paths = [], predecessor, id } = after.resource;
    if (fateOf(after.resource) !== "replaced" || after.kind === "pool") return;
    const olds = replacingFields(before);
    const changes = replacingFields(after)
      .map((field, index) => ({ field, was: olds[index] ?? field, how: changeOf(olds[index] ?? field, field) }))
      .filter(({ field, how }) => how !== undefined || paths.includes(field.path));
    const related = changes.map(({ field }) => field);
    const causes = [
      ...changes.map(({ field, how }) => `${field.path} changes${how ? ` ${how}` : ""}`),
      ...paths.filter((path) => !related.some((field) => field.path.startsWith(path))).map((path) => `${path} changes`),
    ];
    const outcome =
      predecessor && fateOf(predecessor) === "forgotten"
        ? "the cluster would be forgotten and created again while it still runs"
        : "the cluster would be destroyed and recreated";

    if (predecessor && leaves(predecessor) && predecessor.id !== id) {
      const fix = `${howToMove(predecessor, after.resource)} Waive this finding if the cluster is meant to be rebuilt.`;
      report(after.root, `${outcome}, because it was ${predecessor.id} before`, { fix, aspect: "renamed" });
    } else if (causes.length > 0) {
      report(related[0] ?? after.root, `${outcome}, because ${list(causes)}`, {
        related,
        was: changes.map(({ was }) => was),
        doubtful: before.resource.entry && "no plan shows the replacement",
      });
    } else {
      const fix = "Untaint it or drop the request, or waive this finding.";
      report(after.root, `${outcome}, because it is tainted or its replacement was asked for`, { fix });
    }
  },
});

function howToMove(from: Resource, to: Resource): string {
  if (from.name === undefined) return `Add a \`moved\` block with \`from = ${from.id}\` and \`to = ${to.id}\`.`;
  const parentOf = ({ id, name = "" }: Resource): string => id.slice(0, -name.length);
  const alias = parentOf(from) === parentOf(to) ? `{ name: ${JSON.stringify(from.name)} }` : JSON.stringify(from.id);
  return `Give it the resource option \`aliases: [${alias}]\`.`;
}
