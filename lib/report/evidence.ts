import { optionSchemas, type Setup } from "../config/setup";
import type { Level } from "../rule/rule";
import type { Settings } from "../run/rule-set";
import type { Props } from "../util/objects";
import { withoutCredentials } from "../util/printable";
import { compareText } from "../util/words";
import { knownIssues } from "../versions/known-issues";
import { releases } from "../versions/releases";
import { verdictOf, type Report, type Verdict } from "./report";

export interface RuleInEffect {
  readonly id: string;
  readonly level: Level;
  /** As a config would write them, defaults included. An inventory is given by its size. */
  readonly options: Props;
}

/** What was checked, when and by what: all that an auditor needs beside the findings. */
export interface Evidence {
  readonly verdict: Verdict;
  readonly failOn: Report["failOn"];
  readonly failure?: string;
  readonly time: string;
  readonly version: string;
  /** The days on which the pack's tables were last held against Google's pages. */
  readonly releaseData: string;
  readonly knownIssuesData: string;
  readonly inputs: readonly string[];
  readonly resources: readonly { readonly resource: string; readonly type: string; readonly file?: string }[];
  readonly rules: readonly RuleInEffect[];
}

export function evidenceOf(report: Report): Evidence {
  const { failOn, now, version, inputs, resources, settings } = report;
  return {
    verdict: verdictOf(report),
    failOn,
    failure: report.failure,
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

export function rulesInEffect({ all, fleet }: Settings): RuleInEffect[] {
  return all.map((setup) => {
    const options = optionsInEffect(setup);
    const inventory = setup === fleet && setup.options?.inventory;
    if (Array.isArray(inventory)) options.inventory = { resources: inventory.length };
    const text = JSON.stringify(options, masked);
    return { id: setup.rule.id, level: setup.level, options: JSON.parse(text) as Props };
  });
}

/** Prose is masked word by word, or a colon and an e-mail address in it would pass for one long credential. */
function masked(key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  return key === "reason" || key === "owner" ? value.replace(/\S+/g, withoutCredentials) : withoutCredentials(value);
}

function optionsInEffect({ rule, given, waivers }: Setup): Props {
  const names = Object.keys(rule.options);
  const schemas = names.length > 0 ? optionSchemas(rule) : {};
  return {
    ...Object.fromEntries(names.map((name) => [name, given[name] ?? schemas[name]?.default])),
    ...(waivers.all.length > 0 && { waivers: given.waivers }),
  };
}
