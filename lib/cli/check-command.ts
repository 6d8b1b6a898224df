import { reportOn } from "../api/check-files";
import { STDIO } from "../api/input-files";
import { prepareRun } from "../api/prepare";
import { verdictOf, type FailOn } from "../api/report";
import { InputError } from "../io/input-error";
import { formats } from "../report/formats";
import { briefRemarksOf, headlineOf, summaryOf } from "../report/wording";
import { BaselineFile, type BaselineFlags } from "./baseline-file";
import { EXIT, type Invocation } from "./invocation";
import { outputsOf, type OutputFlags } from "./outputs";

export interface CheckFlags extends BaselineFlags, OutputFlags {
  readonly inventory: readonly string[];
  readonly previous: readonly string[];
  readonly exclude: readonly string[];
  readonly teamWaivers?: string;
  readonly source?: string;
  readonly verbose?: boolean;
  readonly failOn: FailOn;
}

export async function checkCommand(invocation: Invocation, paths: string[], flags: CheckFlags): Promise<number> {
  const { files, out, rules, rulesFile, now } = invocation;
  const outputs = outputsOf(invocation, flags);
  const targets = outputs.map(({ path }) => path);
  const baseline = BaselineFile.of(invocation, flags, targets);
  const named = [...paths, ...flags.inventory, ...flags.previous, rulesFile, flags.teamWaivers];
  for (const path of targets) {
    out.refuseIfNamed(path, [...named, ...flags.config, baseline?.path]);
    out.refuseIfInput(path, rules);
  }
  out.refuseIfNamed(baseline?.path, named);

  const options = { ...flags, config: baseline?.configs ?? flags.config, now, cwd: files.cwd };
  const { verbose = false } = flags;
  const prepared = prepareRun(paths, options, files, invocation);
  if (flags.source !== undefined && !files.isFolder(flags.source))
    out.remark([`--source ${flags.source} is no folder.`]);
  const report = await reportOn((await baseline?.write(prepared)) ?? prepared, options);

  for (const { format, path } of outputs)
    out.write(path, formats[format]({ ...report, verbose, colour: path === STDIO && invocation.colour() }));
  // A report that goes to a file would otherwise leave the log empty.
  if (!targets.includes(STDIO))
    out.remark([headlineOf(report), ...briefRemarksOf({ ...report, verbose }), summaryOf(report)]);
  if (verdictOf(report) === "blocked") return EXIT.blocked;
  if (report.failure) throw new InputError(report.failure);
  return EXIT.passed;
}
