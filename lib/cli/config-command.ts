import { rules } from "../../policies";
import { configProblems, entryOf, profileConfig, setUpAll, type Config, type Profile } from "../config/config";
import { isChangeRule } from "../rule/rule";
import { toJson } from "../report/json";
import { decodeText, InputError, parseJson } from "../io/json";
import { isObject } from "../util/objects";
import { printable } from "../util/printable";
import { about, displayName, readFile, writeOutput } from "./files";

/** Prints a profile, or validates a config file for Pulumi and for this command. */
export async function configCommand(path: string | undefined, { profile }: { profile: Profile }): Promise<void> {
  if (path === undefined) {
    writeOutput(undefined, toJson(profileConfig(rules, profile)));
    return;
  }
  const bytes = await readFile(path);
  const config = parseConfig(path, bytes);
  refuse(path, [...configProblems(config, setUpAll(rules, config, profile)), ...pulumiProblems(config, bytes)]);
  writeOutput(undefined, `${printable(displayName(path))} is valid.\n`);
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

/** What `check` can live with, but Pulumi cannot. */
function pulumiProblems(config: Config, bytes: Buffer): string[] {
  const levelless = rules.filter(
    (rule) => isChangeRule(rule) && rule.id in config && !entryOf(config, rule.id).enforcementLevel,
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
