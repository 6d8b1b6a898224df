import { statSync } from "node:fs";
import { resolve } from "node:path";
import { rules } from "../../policies";
import { rulesWithOwnSettings, withBaseline } from "../config/baseline";
import { checkWith } from "../run/batch";
import { configProblems, entryOf, levelOf, setUpAll, type Config, type Profile } from "../config/config";
import type { Finding } from "../run/finding";
import { loadInventory } from "../fleet/inventory";
import type { Setup } from "../config/setup";
import { notesOnSites } from "../run/site-notes";
import { formats, type Format } from "../report/formats";
import { toJson } from "../report/json";
import { remarksOf, summaryOf, type Report } from "../report/report";
import { decodeText, InputError, parseJson } from "../io/json";
import { objectAt, type Props } from "../util/objects";
import { parseConfig, refuse } from "./config-command";
import { about, displayName, readFile, readInputs, refuseToOverwrite, STDIO, writeOutput } from "./files";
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
  const { profile, format, output = STDIO, failOn, writeBaseline } = flags;
  if (writeBaseline !== undefined && resolve(writeBaseline) === resolve(output))
    throw new InputError("--write-baseline names the place that the report goes to; give another, or another --output");
  refuseToOverwrite(output, [...paths, flags.config, flags.inventory, writeBaseline]);
  refuseToOverwrite(writeBaseline, [...paths, flags.inventory]);
  if (writeBaseline !== undefined && flags.config === undefined) await refuseToLoseSettings(writeBaseline, profile);
  const config = flags.config === undefined ? {} : parseConfig(flags.config, await readFile(flags.config));
  const inventory = flags.inventory === undefined ? undefined : await readInventory(flags.inventory);
  const setups = validSetups(config, inventory, flags);
  const input = await readInputs(paths);
  const { resources } = input;
  const now = new Date();
  let result = checkWith(setups, resources, now);
  if (writeBaseline !== undefined) {
    const baseline = withBaseline(rules, config, profile, result.findings, now);
    writeOutput(writeBaseline, toJson(baseline));
    result = checkWith(validSetups(baseline, inventory, flags), resources, now);
  }

  const fails = ({ level, waiver }: Finding): boolean => !waiver && (failOn === "advisory" || failOn === level);
  const colour = output === STDIO && process.stdout.isTTY && !process.env.NO_COLOR;
  const notes = [...input.notes, ...notesOnSites(setups, result)];
  const report: Report = { ...result, rules, notes, version, colour, fails };
  writeOutput(output, formats[format](report));
  // A report that goes to a file leaves the log empty otherwise.
  if (output !== STDIO) process.stderr.write(`${[...remarksOf(report), summaryOf(report)].join("\n")}\n`);
  process.exitCode = result.findings.some(fails) ? 1 : 0;
}

/** A baseline may replace an earlier one, but not a config that the user forgot to give as `--config`. */
async function refuseToLoseSettings(path: string, profile: Profile): Promise<void> {
  if (path === STDIO || !statSync(path, { throwIfNoEntry: false })?.size) return;
  const [first] = rulesWithOwnSettings(rules, parseConfig(path, await readFile(path)), profile);
  if (first) refuse(path, [`its settings for ${first.id} would be lost; give it as --config too, or delete it`]);
}

async function readInventory(path: string): Promise<Props> {
  const bytes = await readFile(path);
  return about(displayName(path), () => {
    const inventory = objectAt(parseJson(decodeText(bytes)));
    // The fleet rule loads it too, but would blame the config for a fault in it.
    loadInventory(inventory);
    return inventory;
  });
}

function validSetups(config: Config, inventory: Props | undefined, { config: path, profile }: CheckFlags): Setup[] {
  const fleet = rules.find((rule) => rule.fleet);
  const effective = { ...config };
  if (fleet && inventory !== undefined) {
    const isOff = levelOf(fleet, config, profile) === "disabled";
    effective[fleet.id] = {
      ...entryOf(config, fleet.id),
      inventory,
      ...(isOff && { enforcementLevel: "advisory" }),
    };
  }
  const setups = setUpAll(rules, effective, profile);
  refuse(path ?? "", configProblems(effective, setups));
  return setups;
}
