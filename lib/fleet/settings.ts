import type { RefinementCtx } from "zod";
import type { ConfiguredRule } from "../config/configured-rule";
import { OWN_TABLES, Tables } from "../google/tables";
import { parseVersion, type Minor } from "../google/version";
import { loadInventory, type Inventory } from "../inventory/read";
import { InputError } from "../io/input-error";
import type { Resource } from "../model/resource";
import { daySchema, option, parsedText, versionRangeSchema, zod } from "../rule/options";
import type { OptionsOf } from "../rule/rule";
import { getOrCreate, type Props } from "../util/objects";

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

/** These are the settings that all rules share. A config gives them under `fleet`, since Pulumi takes options only by policy. */
export const FLEET_OPTIONS = {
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
    "Releases to add to this pack's, each as {minor, released, supportedUntil, patches, platform}. Dates replace ours for that minor, and patches add to ours.",
    (z) =>
      z.array(
        z
          .strictObject({
            minor: parsedText("a minor release, such as 1.37", asMinor),
            released: daySchema().optional(),
            patches: z.array(parsedText("a version, such as 1.37.100-gke.12", parseVersion)).optional(),
            platform: z.enum(["vmware", "bare-metal"]).optional(),
            supportedUntil: daySchema().optional(),
          })
          .refine(
            ({ released, supportedUntil, patches }) => released !== undefined || (patches && !supportedUntil),
            'needs "released"',
          )
          .refine(
            ({ minor, patches = [] }) => patches.every((patch) => patch.isOn(minor)),
            "has a patch of another minor",
          )
          .refine(
            ({ released = "", supportedUntil = released }) => released <= supportedUntil,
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
  teamWaivers: option(
    "The rules that a team may waive beside its code, by ids or globs, and for how many days ahead at most.",
    (z) => z.strictObject({ rules: z.array(z.string()), maxDays: z.number().int().min(0).max(36_500).optional() }),
    { rules: [] },
  ),
  contact: option("Whom to ask for an exception. A preview names it.", (z) => z.string()),
  maxAgeDays: option("The age beyond which the inventory is stale.", (z) => z.number().min(0), 30),
};

type Given = OptionsOf<typeof FLEET_OPTIONS>;

export type FleetSettings = Pick<Given, "sites" | "admins" | "profiles" | "stacks" | "teamWaivers" | "contact"> & {
  readonly tables: Tables;
  /** Holds the resources that are declared elsewhere. */
  readonly inventory: readonly Resource[];
};

const NONE: FleetSettings = {
  sites: [],
  admins: {},
  profiles: [],
  stacks: undefined,
  teamWaivers: { rules: [] },
  contact: undefined,
  tables: OWN_TABLES,
  inventory: [],
};

const byOptions = new WeakMap<Props, FleetSettings>();

/** They apply only while the `fleet` rule is on, and its options can be read. */
export function fleetSettingsOf({ level, options }: ConfiguredRule): FleetSettings {
  if (level === "disabled" || !options) return NONE;
  // What is worked out from the tables is kept by their identity, so every caller must get the same ones.
  return getOrCreate(byOptions, options, () => settingsFrom(options as Given));
}

function settingsFrom({ inventory, releases, knownIssues, ...others }: Given): FleetSettings {
  const issues = knownIssues.map((row) => ({ ...row, id: `${row.versions} ${row.problem}`, isAdded: true as const }));
  const dated = releases.flatMap(({ minor, released, supportedUntil }) =>
    released ? { minor, released, supportedUntil } : [],
  );
  const patches = releases.flatMap(({ platform, patches = [] }) => patches.map((version) => ({ platform, version })));
  const tables = releases.length + issues.length > 0 ? new Tables(dated, issues, patches) : OWN_TABLES;
  return { ...others, tables, inventory: inventory?.resources ?? [] };
}
