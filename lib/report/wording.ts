import { countsOf, remarkOnUnjudged, type Report } from "../api/report";
import type { CheckResult } from "../engine/batch";
import { causesOf, countEchoes, statusOf } from "../findings/causes";
import { mayWaive } from "../findings/team-waivers";
import { fleetSettingsOf } from "../fleet/settings";
import type { Finding, Location } from "../rule/finding";
import { printable, quote, withoutCredentials } from "../util/printable";
import { count, list } from "../util/words";

/** Gives the sentence that a report for people opens with. */
export function headlineOf(report: Report): string {
  const { unread, failure, failOn } = report;
  const { resources, rules, mandatory } = countsOf(report);
  const stopping = report.findings.filter((one) => report.fails(one));
  const [failing, causes] = [stopping.length, causesOf(stopping, report.behind).length];
  const blocked = `by ${count(failing, "finding")}${causes < failing ? `, of ${count(causes, "cause")}` : ""}`;
  const partly = partlyCheckedIn(report, resources);
  if (unread.length > 0)
    return `Incomplete: ${count(unread.length, "file")} could not be read${failing > 0 ? `, and the rest is blocked ${blocked}` : ""}.`;
  if (failing > 0) return `Blocked ${blocked}${partly ? `, and ${partly}` : ""}.`;
  if (failure) return "Not fully checked.";
  if (resources === 0 || rules === 0) return "Nothing was checked.";
  if (mandatory > 0) return `Not blocked, since --fail-on is ${failOn}${partly ? `, and ${partly}` : ""}.`;
  return partly ? `Passed, but ${partly}.` : "Passed.";
}

function partlyCheckedIn(report: Report, total: number): string | false {
  const [resources, files] = [report.partlyChecked.length, report.partlyCheckedFiles.length];
  const parts = [
    resources > 0 && `${resources} of ${count(total, "resource")}`,
    files > 0 && count(files, "file"),
  ].filter(Boolean);
  return parts.length > 0 && `${list(parts)} ${resources + files > 1 ? "were" : "was"} not fully checked`;
}

/** Sorts the findings by level, and otherwise leaves them as they were. */
export function blockingFirst({ findings }: Report): Finding[] {
  const rank = (finding: Finding): number => ["mandatory", "advisory", "waived"].indexOf(statusOf(finding));
  return findings.toSorted((a, b) => rank(a) - rank(b));
}

export function lineOf({ file, line, column }: Location): string {
  return printable(`${file}:${line}:${column}`);
}

/** Always says how many resources were checked, so that none is never mistaken for a pass. */
export function summaryOf(result: CheckResult, waivedApart = false): string {
  const { resources, mandatory, advisory, waived, rules } = countsOf(result);
  const { length: others } = result.unjudged;
  if (resources + others === 0)
    return "Checked 0 resources: the input holds no gkeonprem cluster or node pool. 0 rules ran.";
  const beside = others > 0 ? `, beside ${others} superseded, destroyed or forgotten` : "";
  const ofWaived = waivedApart ? `, ${waived} waived` : ` (${waived} waived)`;
  const found = `${mandatory} mandatory, ${waivedApart ? advisory - waived : advisory} advisory${waived > 0 ? ofWaived : ""}`;
  const ran = rules > 0 ? `${count(rules, "rule")} ran` : "0 rules ran, since all are disabled";
  return `Checked ${count(resources, "resource")}${beside}: ${result.findings.length > 0 ? found : "no findings"}. ${ran}.`;
}

/** Gives the notes, and a line for each resource that was not judged and each waiver that matched nothing. */
export function remarksOf({ notes, unjudged, unusedWaivers }: Report): string[] {
  const unused = unusedWaivers.map(
    ({ rule, resource, finding }) =>
      `Unused waiver: ${rule} for ${quote(resource)}${finding ? `, finding ${finding},` : ""} matches no finding.`,
  );
  return [...notes, ...unjudged.map(remarkOnUnjudged), ...unused].map(printable);
}

const MOST_OF_A_KIND = 2;

/** Gives the same for a report that is read every day, where many lines of one kind become one. */
export function briefRemarksOf(report: Report): string[] {
  const { verbose, briefNotes, unjudged, unusedWaivers } = report;
  const off = rulesThatAreOff(report);
  if (verbose)
    return [
      ...hintsOf(report),
      ...remarksOf(report),
      ...(off.length > 0 ? [`These rules are off: ${list(off, Infinity)}.`] : []),
    ];
  const [manyUnjudged, manyUnused] = [unjudged.length > MOST_OF_A_KIND, unusedWaivers.length > MOST_OF_A_KIND];
  const { waived } = countsOf(report);
  const ofTeams = report.findings.filter(({ waiver }) => waiver?.team).length;
  return [
    ...hintsOf(report),
    ...remarkOnEchoes(report),
    ...remarksOf({
      ...report,
      notes: briefNotes,
      unjudged: manyUnjudged ? [] : unjudged,
      unusedWaivers: manyUnused ? [] : unusedWaivers,
    }),
    ...(manyUnjudged
      ? [`${unjudged.length} resources are superseded, destroyed or forgotten; --verbose names them.`]
      : []),
    ...(manyUnused
      ? [
          `${unusedWaivers.length} waivers match no finding; --verbose names them, and --prune-baseline drops those of repaired faults.`,
        ]
      : []),
    ...(waived > 0
      ? [
          `${count(waived, "finding is", "findings are")} waived${ofTeams > 0 ? `, ${ofTeams < waived ? `${ofTeams} ` : ""}by the team` : ""}; --verbose shows ${waived > 1 ? "them" : "it"}.`,
        ]
      : []),
  ];
}

/** Gives what helps a reader on from the findings. */
export function hintsOf(report: Report): string[] {
  return [...hintOnLab(report), ...hintOnExceptions(report)];
}

function hintOnExceptions(report: Report): string[] {
  const { findings, settings } = report;
  const { teamWaivers, contact } = fleetSettingsOf(settings.fleet);
  const failing = [...new Set(findings.flatMap((one) => (report.fails(one) ? one.rule : [])))];
  const waivable = failing.filter((rule) => mayWaive(teamWaivers, rule));
  const hints = [
    waivable.length > 0 && `A team may waive ${list(waivable)} in its stack's config, or with --team-waivers.`,
    contact && failing.length > 0 && `For an exception, ask ${printable(withoutCredentials(contact))}`,
  ].filter(Boolean);
  return hints.length > 0 ? [hints.join(" ")] : [];
}

/** The summary counts the findings that a report leaves out for repeating another. */
export function remarkOnEchoes({ findings, behind, verbose }: Report): string[] {
  const length = verbose ? 0 : countEchoes(findings, behind);
  return length > 0
    ? [
        `${count(length, "more finding repeats", "more findings repeat")} a fault above; --verbose shows ${length > 1 ? "them" : "it"}.`,
      ]
    : [];
}

/** A first run on a lab's files would otherwise look as if Google refused them. */
function hintOnLab(report: Report): string[] {
  const failing = report.findings.filter((one) => report.fails(one));
  const isPractice = (one: Finding): boolean =>
    report.behind.ruleOf(one)?.basis === "practice" &&
    one.level === "mandatory" &&
    !report.behind.draftOf(one)?.unwaivable;
  const isByDefault = ({ rule }: Finding): boolean => report.settings.rules.byId(rule).level === "mandatory";
  return report.failOn === "mandatory" &&
    failing.length > 0 &&
    failing.every((one) => isPractice(one) && isByDefault(one))
    ? ["Only rules of good practice block here. For a lab, --profile lab makes warnings of them."]
    : [];
}

export function rulesThatAreOff({ settings }: Report): string[] {
  return settings.all.filter(({ level, options }) => level === "disabled" || !options).map(({ rule }) => rule.id);
}

/** Gives the findings that need action, or with `verbose` all of them. */
export function shownFindings(report: Report): Finding[] {
  return blockingFirst(report).filter(({ waiver }) => report.verbose || !waiver);
}

export function withPath({ path, message }: Finding): string {
  return path ? `${path}: ${message}` : message;
}
