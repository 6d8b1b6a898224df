import { configProblems, entryOf, entryProblems, levelOf, type Config, type Profile } from "../config/config";
import type { InventoryFile } from "../fleet/inventory/format";
import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import { RuleSet, type Settings } from "../run/rule-set";
import { isObject } from "../util/objects";
import { displayName } from "./files";
import type { Invocation } from "./invocation";

export interface ConfigFlags {
  readonly config: readonly string[];
  readonly profile: Profile;
}

/** The config files of a run. Each is valid by itself, so that a fault is blamed on the right one. */
export async function readConfigs(invocation: Invocation, paths: readonly string[]): Promise<Map<string, Config>> {
  const configs = new Map<string, Config>();
  for (const path of paths) configs.set(path, parseConfig(path, await invocation.files.read(path)));
  if (configs.size > 1)
    for (const [path, config] of configs)
      refuse(path, entryProblems(config, invocation.rules.all, invocation.policies));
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
  if (problems.length > 0) throw new InputError(`${displayName(path)}: ${problems.join(" | ")}`);
}

/** The config with an inventory for the `fleet` rule, which is switched on for it if need be. */
export function withInventory({ fleet }: RuleSet, config: Config, inventory: InventoryFile | undefined): Config {
  if (!inventory) return config;
  const isOff = levelOf(fleet, config, "production") === "disabled";
  return {
    ...config,
    [fleet.id]: { ...entryOf(config, fleet.id), inventory, ...(isOff && { enforcementLevel: "advisory" }) },
  };
}

export function validSettings({ rules, policies }: Invocation, config: Config, flags: ConfigFlags): Settings {
  const settings = rules.configure(config, flags.profile);
  refuse(flags.config.map(displayName).join(" with "), configProblems(config, settings.all, policies));
  return settings;
}
