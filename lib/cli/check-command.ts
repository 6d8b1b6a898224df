import type { Config } from "../config/config";
import { mergeConfigs } from "../config/merge";
import { withPrevious } from "../fleet/previous";
import { InputError } from "../io/input-error";
import { locate } from "../locate/locate";
import { formats } from "../report/formats";
import { remarksOf, reportOf, summaryOf, verdictOf, type FailOn } from "../report/report";
import { runBatch } from "../run/batch";
import type { Settings } from "../run/rule-set";
import { BaselineFile, type BaselineFlags } from "./baseline-file";
import { readConfigs, validSettings, withInventory } from "./configs";
import { STDIO } from "./files";
import { readInputs, readInventories } from "./inputs";
import { EXIT, type Invocation } from "./invocation";
import { outputsOf, type OutputFlags } from "./outputs";

export interface CheckFlags extends BaselineFlags, OutputFlags {
  readonly inventory: readonly string[];
  readonly previous?: string;
  readonly exclude: string[];
  readonly source?: string;
  readonly failOn: FailOn;
  readonly writeBaseline?: string;
}

export async function checkCommand(invocation: Invocation, paths: string[], flags: CheckFlags): Promise<number> {
  const { io, files, rules } = invocation;
  const { failOn, writeBaseline, exclude, source } = flags;
  const outputs = outputsOf(files, flags);
  const targets = outputs.map(({ path }) => path);
  if (source !== undefined && !files.isFolder(source)) files.remark([`--source ${source} is no folder.`]);
  if (writeBaseline === undefined && (flags.expires !== undefined || flags.prune))
    throw new InputError("--expires and --prune go with --write-baseline");
  if (writeBaseline !== undefined && targets.some((path) => files.resolve(writeBaseline) === files.resolve(path)))
    throw new InputError("--write-baseline names the place that the report goes to; give another, or another --output");
  for (const path of targets)
    files.refuseToOverwrite(path, [...paths, ...flags.config, ...flags.inventory, writeBaseline, invocation.rulesFile]);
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
  for (const target of [...targets, writeBaseline])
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

  const report = reportOf(await locate(result, { cwd: io.cwd, source }), {
    notes,
    failOn,
    inputs: input.files,
    failure: input.failure,
    cwd: io.cwd,
  });
  for (const { format, path } of outputs)
    files.write(path, formats[format]({ ...report, colour: path === STDIO && io.colour }));
  // A report that goes to a file leaves the log empty otherwise.
  if (!targets.includes(STDIO)) files.remark([...remarksOf(report), summaryOf(report)]);
  if (verdictOf(report) === "blocked") return EXIT.blocked;
  if (input.failure) throw new InputError(input.failure);
  return EXIT.passed;
}
