import { resolve } from "node:path";
import { rules } from "../../policies";
import { withBaseline } from "../engine/baseline";
import { checkWith } from "../engine/check";
import { configProblems, entryOf, levelOf, setUpAll, type Config, type Profile } from "../engine/config";
import type { Finding } from "../engine/finding";
import type { Setup } from "../engine/setup";
import { formats, type Format } from "../report/formats";
import { toJson } from "../report/json";
import { remarksOf, summaryOf, type Report } from "../report/report";
import { InputError } from "../text/json";
import { parseConfig, refuse } from "./config-command";
import { readFile, readInputs, refuseToOverwrite, writeOutput } from "./files";
import { version } from "./version";

export const FAIL_ON = ["mandatory", "advisory", "never"] as const;

interface CheckFlags {
  readonly config?: string;
  readonly profile: Profile;
  readonly inventory?: string;
  readonly format: Format;
  readonly output?: string;
  readonly failOn: (typeof FAIL_ON)[number];
  readonly writeBaseline?: string;
}

export async function checkCommand(paths: string[], flags: CheckFlags): Promise<void> {
  const { profile, format, output, failOn, writeBaseline } = flags;
  refuseToOverwrite(output, [...paths, flags.config, flags.inventory, writeBaseline]);
  refuseToOverwrite(writeBaseline, [...paths, flags.inventory]);
  const config = flags.config === undefined ? {} : parseConfig(flags.config, await readFile(flags.config));
  const setups = validSetups(config, flags);
  const { resources, notes } = await readInputs(paths);
  const now = new Date();
  let result = checkWith(setups, resources, now);
  if (writeBaseline !== undefined) {
    const baseline = withBaseline(rules, config, profile, result.findings, now);
    writeOutput(writeBaseline, toJson(baseline));
    result = checkWith(validSetups(baseline, flags), resources, now);
  }

  const fails = ({ level, waiver }: Finding): boolean => !waiver && (failOn === "advisory" || failOn === level);
  const colour = output === undefined && process.stdout.isTTY && !process.env.NO_COLOR;
  const report: Report = { ...result, rules, notes, version, colour, fails };
  writeOutput(output, formats[format](report));
  // A report that goes to a file leaves the log empty otherwise.
  if (output !== undefined) process.stderr.write(`${[...remarksOf(report), summaryOf(report)].join("\n")}\n`);
  process.exitCode = result.findings.some(fails) ? 1 : 0;
}

function validSetups(config: Config, { config: path, profile, inventory }: CheckFlags): Setup[] {
  const fleet = rules.find((rule) => rule.fleet);
  const effective = { ...config };
  if (fleet && inventory !== undefined) {
    const isOff = levelOf(fleet, config, profile) === "disabled";
    effective[fleet.id] = {
      ...entryOf(config, fleet.id),
      inventory: resolve(inventory),
      ...(isOff && { enforcementLevel: "advisory" }),
    };
  }
  const setups = setUpAll(rules, effective, profile);
  const unreadable = setups.flatMap(({ problems }) => problems).find(({ option }) => option === "inventory");
  if (inventory !== undefined && unreadable) throw new InputError(unreadable.message);
  refuse(path ?? "", configProblems(effective, setups));
  return setups;
}
