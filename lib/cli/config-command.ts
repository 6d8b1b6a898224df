import { configProblems, entryOf, profileConfig, type Config, type Profile } from "../config/config";
import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson, toJson } from "../io/json";
import { runsInPulumi, type Rule } from "../rule/rule";
import { RuleSet } from "../run/rule-set";
import { isObject } from "../util/objects";
import { printable } from "../util/printable";
import { displayName, STDIO } from "./files";
import { EXIT, type Invocation } from "./invocation";

/** Prints a profile, or validates a config file for Pulumi and for this command. */
export async function configCommand(
  { files, rules }: Invocation,
  path: string | undefined,
  { profile }: { profile: Profile },
): Promise<number> {
  if (path === undefined) {
    files.write(STDIO, toJson(profileConfig(rules, profile)));
    return EXIT.passed;
  }
  const bytes = await files.read(path);
  const config = parseConfig(path, bytes);
  refuse(path, [
    ...configProblems(config, new RuleSet(rules).configure(config, profile).all),
    ...pulumiProblems(rules, config, bytes),
  ]);
  files.write(STDIO, `${printable(displayName(path))} is valid.\n`);
  return EXIT.passed;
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
