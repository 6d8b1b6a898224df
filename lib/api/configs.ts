import { configProblems, entryOf, entryProblems, levelOf, type Config, type Profile } from "../config/config";
import { mergeConfigs } from "../config/merge";
import type { ResolvedConfig, RuleSet } from "../engine/rule-set";
import type { InventoryFile } from "../inventory/format";
import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import { isObject } from "../util/objects";
import { displayName, type InputFiles } from "./input-files";
import type { OwnRules } from "./own-rules";

/** Reads the configs of a run, by name. Each must be valid by itself, so that a fault is blamed on the right one. */
export function readConfigs(
  files: InputFiles,
  { rules, policies }: OwnRules,
  sources: readonly (Config | string)[],
): Map<string, Config> {
  const configs = new Map(
    sources.map((source, index): [string, Config] =>
      typeof source === "string"
        ? [source, parseConfig(source, files.read(source))]
        : [`config${sources.length > 1 ? ` ${index + 1}` : ""}`, source],
    ),
  );
  if (configs.size > 1) for (const [name, config] of configs) refuse(name, entryProblems(config, rules.all, policies));
  return configs;
}

export function parseConfig(path: string, bytes: Buffer): Config {
  return about(displayName(path), () => {
    const config = parseJson(decodeText(bytes));
    if (!isObject(config)) throw new InputError("is not a config, which is an object with rule ids as its keys");
    return config;
  });
}

export function refuse(path: string, problems: readonly string[]): void {
  if (problems.length > 0) throw new InputError(`${path && `${displayName(path)}: `}${problems.join(" | ")}`);
}

/** Gives the config with an inventory for the `fleet` rule, which is switched on for it if need be. */
export function withInventory({ fleet }: RuleSet, config: Config, inventory: InventoryFile | undefined): Config {
  if (!inventory) return config;
  const isOff = levelOf(fleet, config, "production") === "disabled";
  return {
    ...config,
    [fleet.id]: { ...entryOf(config, fleet.id), inventory, ...(isOff && { enforcementLevel: "advisory" }) },
  };
}

/** Merges the configs and applies them to the rules. Anything that is misspelt or malformed is refused. */
export function resolveConfigs(
  { rules, policies }: OwnRules,
  configs: ReadonlyMap<string, Config>,
  profile: Profile,
  inventory?: InventoryFile,
): ResolvedConfig {
  const config = withInventory(rules, mergeConfigs([...configs.values()]), inventory);
  const resolved = rules.configure(config, profile);
  refuse([...configs.keys()].map(displayName).join(" with "), configProblems(config, resolved.all, policies));
  return resolved;
}
