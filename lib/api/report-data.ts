import { optionSchemas, type ConfiguredRule } from "../config/configured-rule";
import type { ResolvedConfig } from "../engine/rule-set";
import { knownIssues } from "../google/known-issues";
import { releases } from "../google/releases";
import type { UnreadFile } from "../inputs/unread-files";
import type { Finding } from "../rule/finding";
import { optionBehind } from "../rule/options";
import type { Level } from "../rule/rule";
import type { Props } from "../util/objects";
import { withoutCredentials } from "../util/printable";
import { compareText } from "../util/words";
import { countsOf, verdictOf, type Counts, type Report, type Verdict } from "./report";

export interface RuleInEffect {
  readonly id: string;
  readonly level: Level;
  /** As a config would write them, defaults included. An inventory is given by its size. */
  readonly options: Props;
}

/** Holds what was checked, when and by what: all that an auditor needs beside the findings. */
export interface Evidence {
  readonly verdict: Verdict;
  readonly failOn: Report["failOn"];
  readonly failure?: string;
  readonly unread: readonly UnreadFile[];
  readonly time: string;
  readonly version: string;
  /** Holds the days on which the pack's tables were last held against Google's pages. */
  readonly releaseData: string;
  readonly knownIssuesData: string;
  readonly inputs: readonly string[];
  readonly resources: readonly { readonly resource: string; readonly type: string; readonly file?: string }[];
  readonly rules: readonly RuleInEffect[];
}

/** This is the JSON report, and the result of `checkFiles`. */
export interface ReportData extends Evidence {
  readonly findings: readonly Finding[];
  readonly summary: Counts & { readonly partlyChecked: number } & Pick<
      Report,
      "partlyCheckedFiles" | "notes" | "unjudged" | "unusedWaivers"
    >;
}

export function reportDataOf(report: Report): ReportData {
  const { findings, partlyCheckedFiles, notes, unjudged, unusedWaivers } = report;
  const { verdict, ...evidence } = evidenceOf(report);
  return {
    verdict,
    findings,
    summary: {
      ...countsOf(report),
      partlyChecked: report.partlyChecked.length,
      partlyCheckedFiles,
      notes,
      unjudged,
      unusedWaivers,
    },
    ...evidence,
  };
}

export function evidenceOf(report: Report): Evidence {
  const { failOn, now, version, inputs, resources, settings } = report;
  return {
    verdict: verdictOf(report),
    failOn,
    failure: report.failure,
    unread: report.unread,
    time: now.toISOString(),
    version,
    releaseData: releases.asOf,
    knownIssuesData: knownIssues.asOf,
    inputs,
    resources: resources
      .map(({ id, type, file }) => ({ resource: id, type, file }))
      .sort((a, b) => compareText(a.resource, b.resource) || compareText(a.file ?? "", b.file ?? "")),
    rules: rulesInEffect(settings),
  };
}

export function rulesInEffect({ all, fleet }: ResolvedConfig): RuleInEffect[] {
  return all.map((configured) => {
    const options = optionsInEffect(configured);
    const inventory = configured === fleet && configured.options?.inventory;
    if (Array.isArray(inventory)) options.inventory = { resources: inventory.length };
    const text = JSON.stringify(options, masked);
    return { id: configured.rule.id, level: configured.level, options: JSON.parse(text) as Props };
  });
}

/** Prose is masked word by word, or a colon and an e-mail address in it would pass for one long credential. */
function masked(key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  return key === "reason" || key === "owner" ? value.replace(/\S+/g, withoutCredentials) : withoutCredentials(value);
}

function optionsInEffect({ rule, given, waivers }: ConfiguredRule): Props {
  const names = Object.keys(rule.options);
  const defaultOf = (name: string): unknown => {
    const declared = optionBehind(rule.options, name);
    return declared ? declared.written : optionSchemas(rule)[name]?.default;
  };
  return {
    ...Object.fromEntries(names.map((name) => [name, given[name] ?? defaultOf(name)])),
    ...(waivers.length > 0 && { waivers: given.waivers }),
  };
}
