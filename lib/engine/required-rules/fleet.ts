import type { RefinementCtx } from "zod";
import { OWN_TABLES, Tables } from "../../google/tables";
import { parseVersion, type Minor } from "../../google/version";
import { loadInventory, type Inventory } from "../../inventory/read";
import { InputError } from "../../io/input-error";
import { daySchema, option, parsedText, versionRangeSchema, zod } from "../../rule/options";
import { defineRule } from "../../rule/rule";
import { DAY_MS, dayOf } from "../../util/days";
import { count } from "../../util/words";

function asMinor(text: string): Minor | undefined {
  return /^1\.\d+$/.test(text) && parseVersion(`${text}.0`) ? (text as Minor) : undefined;
}

function readInventoryOption(source: unknown, context: RefinementCtx): Inventory {
  try {
    return loadInventory(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const what = typeof source === "string" ? source : "the value";
    context.addIssue({ code: "custom", message: `${what}: ${error.message}` });
    return zod().NEVER;
  }
}

export default defineRule({
  id: "fleet",
  summary: "The inventory is recent, and has every site that the option `sites` names.",
  why: "A stale inventory hides new clusters and keeps deleted ones. This rule also carries the options that all rules across resources share, and they apply only while it is not disabled.",
  fix: "Write it again with `gkeonprem-policy inventory`.",
  level: "advisory",
  severity: "low",
  basis: "platform",
  sources: ["https://docs.cloud.google.com/kubernetes-engine/distributed-cloud/vmware/docs/how-to/plan-ip-addresses"],
  options: {
    sites: option(
      "Lists of admin clusters that share a network, by names or globs.",
      (z) => z.array(z.array(z.string())),
      [],
    ),
    admins: option(
      "For each admin cluster, globs over the names of its user clusters in bmctl and gkectl files.",
      (z) => z.record(z.string(), z.array(z.string())),
      {},
    ),
    profiles: option(
      "Clusters to judge under a milder profile, each as {profile, resource, stack} with globs.",
      (z) =>
        z.array(
          z
            .strictObject({
              profile: z.enum(["lab", "audit"]),
              resource: z.string().optional(),
              stack: z.string().optional(),
            })
            .refine(({ resource, stack }) => (resource ?? stack) !== undefined, 'needs "resource" or "stack"'),
        ),
      [],
    ),
    readState: option("Whether the pack reads the state of its stack, and of the others.", (z) => z.boolean(), true),
    stacks: option(
      "The other stacks that the pack reads, as globs over ORG/PROJECT/STACK. Left out, they are those of the same project and those that they refer to.",
      (z) => z.array(z.string()),
    ),
    inventory: option("The clusters that no stack holds: an absolute path, or the inventory itself.", (z) =>
      z.union([z.string(), z.looseObject({})]).transform(readInventoryOption),
    ),
    releases: option(
      "Releases to add to this pack's, each as {minor, released, supportedUntil}. A row for a known minor replaces ours.",
      (z) =>
        z.array(
          z
            .strictObject({
              minor: parsedText("a minor release, such as 1.37", asMinor),
              released: daySchema(),
              supportedUntil: daySchema().optional(),
            })
            .refine(
              ({ released, supportedUntil = released }) => released <= supportedUntil,
              "supportedUntil is before released",
            ),
        ),
      [],
    ),
    knownIssues: option(
      "Known issues to add to this pack's, each as {platform, versions, problem} and optionally kind, workaround and link. They only warn.",
      (z) =>
        z.array(
          z.strictObject({
            platform: z.enum(["vmware", "bare-metal"]),
            kind: z.enum(["admin", "user"]).optional(),
            versions: versionRangeSchema().transform(String),
            problem: parsedText("a description", (text) => text.trim() || undefined),
            workaround: z.string().optional(),
            link: z.string().optional(),
          }),
        ),
      [],
    ),
    maxAgeDays: option("The age beyond which the inventory is stale.", (z) => z.number().min(0), 30),
  },
  example: {
    options: { inventory: { version: 1, generatedAt: "2026-01-05T09:00:00Z", resources: [] } },
    fails: { vmwareCluster: {} },
    passes: { vmwareCluster: {} },
    passingOptions: { inventory: { version: 1, generatedAt: "2026-11-28T09:00:00Z", resources: [] } },
  },

  fleet: ({ sites, admins, profiles, stacks, inventory, releases, knownIssues }) => ({
    stacks,
    sites,
    admins,
    profiles,
    inventory: inventory?.resources ?? [],
    tables:
      releases.length + knownIssues.length > 0
        ? new Tables(
            releases,
            knownIssues.map((row) => ({ ...row, id: `${row.versions} ${row.problem}`, isAdded: true })),
          )
        : OWN_TABLES,
  }),

  resource({ root }, { report, now, options: { inventory, maxAgeDays } }) {
    if (!inventory) return;
    const days = (now.getTime() - inventory.generatedAt.getTime()) / DAY_MS;
    if (days <= maxAgeDays) return;
    const age = `${Math.floor(days) > maxAgeDays ? "" : "over "}${count(Math.floor(days), "day")} old (${dayOf(inventory.generatedAt)})`;
    report(root, `the inventory is ${age}, and maxAgeDays is ${maxAgeDays}`, { oncePerRun: true });
  },
});
