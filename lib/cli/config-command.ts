import { configProblems, entryOf, forPulumi, type Config, type Profile } from "../config/config";
import { mergeConfigs } from "../config/merge";
import { configSchema } from "../config/schema";
import { toJson } from "../io/json";
import { DAY_MS, dayOf } from "../rule/options";
import { runsInPulumi, type Rule } from "../rule/rule";
import { printable, quote } from "../util/printable";
import { compareText } from "../util/words";
import { parseConfig, readConfigs, refuse, validSettings, withInventory, type ConfigFlags } from "./configs";
import { displayName, STDIO } from "./files";
import { readInventories } from "./inputs";
import { EXIT, type Invocation } from "./invocation";

const SOON_DAYS = 30;

interface Flags extends ConfigFlags {
  readonly inventory: readonly string[];
  readonly schema?: boolean;
}

/** Prints a starting config or the schema, validates one config, or merges several for Pulumi. */
export async function configCommand(invocation: Invocation, paths: string[], flags: Flags): Promise<number> {
  const { files, rules, io } = invocation;
  const { profile } = flags;
  const [only] = paths;
  if (flags.schema) {
    files.write(STDIO, toJson(configSchema(rules.listed, invocation.policies)));
  } else if (only !== undefined && paths.length + flags.config.length + flags.inventory.length === 1) {
    files.write(STDIO, await validate(invocation, only, profile));
  } else {
    const all = [...flags.config, ...paths];
    const merged = mergeConfigs([...(await readConfigs(invocation, all)).values()]);
    const { inventory, notes } = await readInventories(files, flags.inventory, {}, io.now);
    const config = withInventory(rules, merged, inventory);
    validSettings(invocation, config, { config: all, profile });
    files.write(STDIO, toJson(forPulumi(rules.listed, config, profile)));
    files.remark(notes);
  }
  return EXIT.passed;
}

async function validate(invocation: Invocation, path: string, profile: Profile): Promise<string> {
  const { files, rules, io } = invocation;
  const bytes = await files.read(path);
  const config = parseConfig(path, bytes);
  const { all } = rules.configure(config, profile);
  refuse(path, [...configProblems(config, all, invocation.policies), ...pulumiProblems(rules.all, config, bytes)]);
  const [today, soon] = [dayOf(io.now), dayOf(new Date(io.now.getTime() + SOON_DAYS * DAY_MS))];
  const expiring = all
    .flatMap(({ rule, waivers }) =>
      waivers.all.flatMap(({ expires, ...waiver }) => (expires && expires <= soon ? { ...waiver, expires, rule } : [])),
    )
    .sort((a, b) => compareText(a.expires, b.expires))
    .map(
      ({ expires, rule, resource, owner, reason }) =>
        `${expires < today ? "Expired" : "Expires"} on ${expires}: ${rule.id} for ${quote(resource)}${owner ? `, owned by ${owner}` : ""}: ${reason}`,
    );
  return [`${displayName(path)} is valid.`, ...expiring].map((line) => `${printable(line)}\n`).join("");
}

/** What `check` can live with, but Pulumi cannot. */
function pulumiProblems(rules: readonly Rule[], config: Config, bytes: Buffer): string[] {
  const levelless = rules.filter(
    (rule) => !runsInPulumi(rule) && rule.id in config && !entryOf(config, rule.id).enforcementLevel,
  );
  return [
    ...(/^\s*\{/.test(bytes.toString("latin1"))
      ? []
      : ["Pulumi cannot read its byte order mark; save it as plain UTF-8"]),
    ...levelless.map(
      ({ id }) => `${id}: add "enforcementLevel", or Pulumi, which does not run this rule, fails on the entry`,
    ),
  ];
}
