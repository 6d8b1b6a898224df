import { parseConfig, readConfigs, refuse, resolveConfigs, withInventory } from "../api/configs";
import { displayName, STDIO } from "../api/input-files";
import { readInventories } from "../api/inventories";
import { configProblems, forPulumi, type Profile } from "../config/config";
import { mergeConfigs } from "../config/merge";
import { configSchema } from "../config/schema";
import { toJson } from "../io/json";
import { DAY_MS, dayOf } from "../util/days";
import { printable, quote } from "../util/printable";
import { compareText } from "../util/words";
import { EXIT, type ConfigFlags, type Invocation } from "./invocation";

const SOON_DAYS = 30;

interface Flags extends ConfigFlags {
  readonly inventory: readonly string[];
  readonly schema?: boolean;
}

/** Prints a starting config or the schema, validates one config, or merges several for Pulumi. */
export function configCommand(invocation: Invocation, paths: string[], flags: Flags): number {
  const { files, out, rules, now } = invocation;
  const { profile } = flags;
  const [only] = paths;
  if (flags.schema) {
    out.write(STDIO, toJson(configSchema(rules.listed, invocation.policies)));
  } else if (only !== undefined && paths.length + flags.config.length + flags.inventory.length === 1) {
    out.write(STDIO, validate(invocation, only, profile));
  } else {
    const configs = readConfigs(files, invocation, [...flags.config, ...paths]);
    const { inventory, notes } = readInventories(files, flags.inventory, {}, now);
    resolveConfigs(invocation, configs, profile, inventory);
    const config = withInventory(rules, mergeConfigs([...configs.values()]), inventory);
    out.write(STDIO, toJson(forPulumi(rules.listed, config, profile)));
    out.remark(notes);
  }
  return EXIT.passed;
}

function validate(invocation: Invocation, path: string, profile: Profile): string {
  const { files, rules, now } = invocation;
  const bytes = files.read(path);
  const config = parseConfig(path, bytes);
  const { all } = rules.configure(config, profile);
  refuse(path, [...configProblems(config, all, invocation.policies), ...pulumiProblems(bytes)]);
  const [today, soon] = [dayOf(now), dayOf(new Date(now.getTime() + SOON_DAYS * DAY_MS))];
  const expiring = all
    .flatMap(({ rule, waivers }) =>
      waivers.flatMap(({ expires, ...waiver }) => (expires && expires <= soon ? { ...waiver, expires, rule } : [])),
    )
    .sort((a, b) => compareText(a.expires, b.expires))
    .map(
      ({ expires, rule, resource, owner, reason }) =>
        `${expires < today ? "Expired" : "Expires"} on ${expires}: ${rule.id} for ${quote(resource)}${owner ? `, owned by ${owner}` : ""}: ${reason}`,
    );
  return [`${displayName(path)} is valid.`, ...expiring].map((line) => `${printable(line)}\n`).join("");
}

/** Lists the faults of a config that `check` can live with, and Pulumi cannot. */
function pulumiProblems(bytes: Buffer): string[] {
  return /^\s*\{/.test(bytes.toString("latin1"))
    ? []
    : ["Pulumi cannot read its byte order mark; save it as plain UTF-8"];
}
