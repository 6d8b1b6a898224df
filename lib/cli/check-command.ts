import { whyIrreplaceable, withBaseline } from "../config/baseline";
import { configProblems, entryOf, levelOf, type Config, type Profile } from "../config/config";
import { withPrevious } from "../fleet/previous";
import { InputError } from "../io/input-error";
import { toJson } from "../io/json";
import { formats, type Format } from "../report/formats";
import { remarksOf, summaryOf, type Report } from "../report/report";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import { runBatch } from "../run/batch";
import { RuleSet, type Settings } from "../run/rule-set";
import type { Props } from "../util/objects";
import { count } from "../util/words";
import { parseConfig, refuse } from "./config-command";
import { STDIO } from "./files";
import { readInputs, readInventory } from "./inputs";
import { EXIT, type Invocation } from "./invocation";
import { version } from "./version";

export const FAIL_ON = ["mandatory", "advisory", "never"] as const;

export interface CheckFlags {
  readonly config?: string;
  readonly profile: Profile;
  readonly inventory?: string;
  readonly previous?: string;
  readonly exclude: string[];
  readonly format: Format;
  readonly output?: string;
  readonly failOn: (typeof FAIL_ON)[number];
  readonly writeBaseline?: string;
}

export async function checkCommand(invocation: Invocation, paths: string[], flags: CheckFlags): Promise<number> {
  const { io, files, rules } = invocation;
  const { profile, format, output = STDIO, failOn, writeBaseline } = flags;
  const { now } = io;
  if (writeBaseline !== undefined && files.resolve(writeBaseline) === files.resolve(output))
    throw new InputError("--write-baseline names the place that the report goes to; give another, or another --output");
  files.refuseToOverwrite(output, [...paths, flags.config, flags.inventory, writeBaseline]);
  files.refuseToOverwrite(writeBaseline, [...paths, flags.inventory]);
  const config = flags.config === undefined ? {} : parseConfig(flags.config, await files.read(flags.config));
  const { exclude } = flags;
  const { inventory, notes = [] } =
    flags.inventory === undefined ? {} : await readInventory(files, flags.inventory, { exclude }, now);
  const settings = validSettings(rules, config, inventory, flags);
  if (writeBaseline !== undefined) await refuseToReplace(invocation, writeBaseline, config, profile);
  const input = await readInputs(files, paths, { exclude });
  const earlier =
    flags.previous === undefined ? undefined : await readInputs(files, [flags.previous], { exclude, mayBeEmpty: true });
  const resources = earlier ? withPrevious(input.resources, earlier.resources) : input.resources;
  notes.push(...input.notes, ...(earlier?.notes ?? []));
  for (const target of [output, writeBaseline])
    files.refuseToOverwrite(target, [...input.files, ...(earlier?.files ?? [])]);

  let result = runBatch(settings, resources, now);
  if (writeBaseline !== undefined) {
    if (input.failure) throw new InputError(input.failure);
    const { findings, behind } = result;
    const baseline = withBaseline(rules, { config, profile, now, findings, extentOf: (one) => behind.extentOf(one) });
    files.write(writeBaseline, toJson(baseline));
    result = runBatch(validSettings(rules, baseline, inventory, flags), resources, now);
    const open = findings.filter(({ waiverExpired }) => waiverExpired).length;
    if (open > 0) notes.push(`The baseline leaves ${count(open, "finding")} open, since it renews no expired waiver.`);
  }

  const fails = ({ level, waiver }: Finding): boolean => !waiver && (failOn === "advisory" || failOn === level);
  const colour = output === STDIO && io.colour;
  const report: Report = { ...result, rules, notes: [...notes, ...result.notes], version, colour, fails };
  files.write(output, formats[format](report));
  // A report that goes to a file leaves the log empty otherwise.
  if (output !== STDIO) files.remark([...remarksOf(report), summaryOf(report)]);
  if (result.findings.some(fails)) return EXIT.blocked;
  if (input.failure) throw new InputError(input.failure);
  return EXIT.passed;
}

/** A baseline replaces only a config of this pack, and none whose settings it would lose. */
async function refuseToReplace(
  { files, rules, io }: Invocation,
  path: string,
  config: Config,
  profile: Profile,
): Promise<void> {
  const bytes = files.identity(path) === undefined ? undefined : await files.read(path);
  const why = bytes?.length && whyIrreplaceable(parseConfig(path, bytes), rules, { config, profile, now: io.now });
  if (why) refuse(path, [why]);
}

function validSettings(
  rules: readonly Rule[],
  config: Config,
  inventory: Props | undefined,
  flags: CheckFlags,
): Settings {
  const ruleSet = new RuleSet(rules);
  const { fleet } = ruleSet;
  const effective = { ...config };
  if (inventory !== undefined) {
    const isOff = levelOf(fleet, config, flags.profile) === "disabled";
    effective[fleet.id] = { ...entryOf(config, fleet.id), inventory, ...(isOff && { enforcementLevel: "advisory" }) };
  }
  const settings = ruleSet.configure(effective, flags.profile);
  refuse(flags.config ?? "", configProblems(effective, settings.all));
  return settings;
}
