import type { Config } from "../config/config";
import { mergeConfigs } from "../config/merge";
import { withPrevious } from "../fleet/previous";
import { InputError } from "../io/input-error";
import { formats, type Format } from "../report/formats";
import { remarksOf, reportOf, summaryOf, type FailOn } from "../report/report";
import { runBatch } from "../run/batch";
import type { Settings } from "../run/rule-set";
import { BaselineFile, type BaselineFlags } from "./baseline-file";
import { readConfigs, validSettings, withInventory } from "./configs";
import { STDIO } from "./files";
import { readInputs, readInventories } from "./inputs";
import { EXIT, type Invocation } from "./invocation";

export interface CheckFlags extends BaselineFlags {
  readonly inventory: readonly string[];
  readonly previous?: string;
  readonly exclude: string[];
  readonly format: Format;
  readonly output?: string;
  readonly failOn: FailOn;
  readonly writeBaseline?: string;
}

export async function checkCommand(invocation: Invocation, paths: string[], flags: CheckFlags): Promise<number> {
  const { io, files, rules } = invocation;
  const { format, output = STDIO, failOn, writeBaseline, exclude } = flags;
  if (writeBaseline === undefined && (flags.expires !== undefined || flags.prune))
    throw new InputError("--expires and --prune go with --write-baseline");
  if (writeBaseline !== undefined && files.resolve(writeBaseline) === files.resolve(output))
    throw new InputError("--write-baseline names the place that the report goes to; give another, or another --output");
  files.refuseToOverwrite(output, [...paths, ...flags.config, ...flags.inventory, writeBaseline, invocation.rulesFile]);
  files.refuseToOverwrite(writeBaseline, [...paths, ...flags.inventory]);

  const configs = await readConfigs(invocation, flags.config);
  const others = await readInventories(files, flags.inventory, { exclude }, io.now);
  const settingsOf = (config: Config): Settings =>
    validSettings(invocation, withInventory(rules, config, others.inventory), flags);
  const settings = settingsOf(mergeConfigs([...configs.values()]));
  const baselineFile =
    writeBaseline === undefined ? undefined : new BaselineFile(invocation, writeBaseline, configs, flags);
  await baselineFile?.refuseIfIrreplaceable();

  const input = await readInputs(files, paths, { exclude, earlierState: flags.previous });
  const earlier =
    flags.previous === undefined
      ? undefined
      : await readInputs(files, [flags.previous], { exclude, mayBeEmpty: true, earlierStateOf: paths });
  for (const target of [output, writeBaseline])
    files.refuseToOverwrite(target, [...input.files, ...others.sources, ...(earlier?.files ?? [])]);
  const resources = earlier ? withPrevious(input.resources, earlier.resources) : input.resources;
  const notes = [...input.notes, ...(earlier?.notes ?? []), ...others.notes];

  let result = runBatch(settings, resources, io.now);
  if (baselineFile) {
    if (input.failure) throw new InputError(input.failure);
    const written = baselineFile.write(result);
    notes.push(...written.notes);
    result = runBatch(settingsOf(written.config), resources, io.now);
  }

  const report = reportOf(result, { notes, failOn, colour: output === STDIO && io.colour });
  files.write(output, formats[format](report));
  // A report that goes to a file leaves the log empty otherwise.
  if (output !== STDIO) files.remark([...remarksOf(report), summaryOf(report)]);
  if (result.findings.some((finding) => report.fails(finding))) return EXIT.blocked;
  if (input.failure) throw new InputError(input.failure);
  return EXIT.passed;
}
