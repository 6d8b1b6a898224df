import { locate } from "../findings/locations/locate";
import { withAdvice } from "./check";
import { InputFiles } from "./input-files";
import { refuseBadOptions, toList, type CheckFilesOptions } from "./options";
import { loadRules } from "./own-rules";
import { prepareRun, type PreparedRun } from "./prepare";
import { reportOf, type Report } from "./report";
import { reportDataOf, type ReportData } from "./report-data";
/**
 * Checks files and folders as one fleet, and gives what `gkeonprem-policy check --format json` prints for them. It
 * rejects with an `InputError` where the command exits 2 without a report.
 */
export async function checkFiles(
  paths: string | readonly string[],
  options: CheckFilesOptions = {},
): Promise<ReportData> {
  refuseBadOptions(paths, options);
  const files = new InputFiles(options.cwd ?? process.cwd());
  const run = prepareRun(toList(paths), options, files, await loadRules(files, options.rules));
  const report = await reportOn(run, { ...options, cwd: files.cwd });
  // The round trip drops what is undefined, so that the result equals the printed one.
  return JSON.parse(JSON.stringify(reportDataOf(report))) as ReportData;
}

/** Judges the resources, and adds the fixes and the lines to edit. */
export async function reportOn(run: PreparedRun, { cwd, source, failOn }: CheckFilesOptions): Promise<Report> {
  const { resources, notes, inputs, partlyCheckedFiles, failure, unread } = run;
  const located = await locate(withAdvice(run.evaluator().evaluate(resources)), { cwd, source });
  return reportOf(located, { notes, inputs, partlyCheckedFiles, failure, unread, failOn, cwd });
}
