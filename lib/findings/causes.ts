import { Address } from "../model/address";
import type { Field } from "../model/field";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import type { Findings } from "./findings";

/** From this many, findings that differ only in their names and numbers count as one fault too. */
const FEWEST_ALIKE = 4;
const VALUES = /"[^"]*"|\S*\d\S*/g;
const SEVERITIES = ["critical", "high", "medium", "low"];

export type Status = "mandatory" | "advisory" | "waived";
const STATUSES: readonly Status[] = ["mandatory", "advisory", "waived"];

export function statusOf({ level, waiver }: Finding): Status {
  return waiver ? "waived" : level;
}

/** This is one fault as people read it. */
export interface Cause {
  /** They have one rule and one status, and the first speaks for all. */
  readonly findings: readonly [Finding, ...Finding[]];
  /** These tell of the same fault again, by another rule or from a pool. */
  readonly echoes: readonly Finding[];
}

interface Grouping {
  /** Findings whose values differ stay apart. */
  readonly exactly?: boolean;
  /** Give it where a finding's own level is not the one in effect. */
  readonly status?: (finding: Finding) => Status;
}

/** Groups findings by their cause. What blocks comes first, and of that what has the most findings. */
export function causesOf(findings: readonly Finding[], behind: Findings, grouping: Grouping = {}): Cause[] {
  const { exactly = false, status = statusOf } = grouping;
  const rank = (one: Finding): number => STATUSES.indexOf(status(one));
  const originals = originalsOf(findings, behind, rank);
  const own = findings.filter((one) => !originals.has(one));
  const groups = new Groups(own);
  const kindOf = (one: Finding): string => `${status(one)} ${one.rule}`;

  for (const alike of groupBy(own, (one) => `${kindOf(one)} ${shapeOf(one, behind)}`).values())
    if (!exactly && alike.length >= FEWEST_ALIKE) groups.join(alike);
    else for (const same of groupBy(alike, (one) => wordingOf(one, behind)).values()) groups.join(same);
  for (const ofKind of exactly ? [] : groupBy(own, kindOf).values()) {
    const links = ofKind.flatMap((finding) => linksOf(finding, behind).map((link) => ({ link, finding })));
    for (const linked of groupBy(links, ({ link }) => link).values()) groups.join(linked.map(({ finding }) => finding));
  }

  const echoes = groupBy(originals, ([, original]) => groups.firstOf(original));
  return [...groupBy(own, (one) => groups.firstOf(one))]
    .map(([first, all]) => ({ findings: all, echoes: echoes.get(first)?.map(([echo]) => echo) ?? [] }))
    .sort((a, b) => rank(a.findings[0]) - rank(b.findings[0]) || b.findings.length - a.findings.length);
}

/** Counts the findings that only repeat another, without grouping the rest. */
export function countEchoes(findings: readonly Finding[], behind: Findings): number {
  return originalsOf(findings, behind, (one) => STATUSES.indexOf(statusOf(one))).size;
}

/** Gives the field of which several rules may tell one fault, with that fault's name. */
export function sharedFaultOf(finding: Finding, behind: Findings): string | undefined {
  const fault = behind.ruleOf(finding)?.sharedFault;
  const draft = behind.draftOf(finding);
  return fault && draft && !draft.unwaivable
    ? [fault, finding.file, finding.resource, finding.path].join("\n")
    : undefined;
}

/** For each finding that only repeats another, this gives that other. */
function originalsOf(
  findings: readonly Finding[],
  behind: Findings,
  rank: (one: Finding) => number,
): Map<Finding, Finding> {
  const originals = new Map<Finding, Finding>();
  const open = findings.filter(({ waiver }) => !waiver);
  const severity = (one: Finding): number => SEVERITIES.indexOf(one.severity);
  // What Google refuses says more than what is only unwise.
  const basis = (one: Finding): number => (behind.ruleOf(one)?.basis === "platform" ? 0 : 1);
  for (const [fault, same] of groupBy(open, (one) => sharedFaultOf(one, behind))) {
    const [first = same[0]] = same.toSorted(
      (a, b) => rank(a) - rank(b) || basis(a) - basis(b) || severity(a) - severity(b),
    );
    for (const one of fault ? same : []) if (one.rule !== first.rule) originals.set(one, first);
  }
  // A pool is not checked where its cluster's value is unknown, which the cluster's own finding says.
  const unchecked = open.flatMap((finding) => {
    const { unchecked, fields = [] } = behind.draftOf(finding) ?? {};
    return unchecked ? { finding, fields, isOwn: fields.some(({ resource }) => resource.id === finding.resource) } : [];
  });
  const owners = new Map(
    unchecked.flatMap((one) => (one.isOwn ? one.fields.map((field) => [field, one.finding]) : [])),
  );
  for (const { finding, fields, isOwn } of unchecked) {
    const told = fields.map((field) => owners.get(field));
    if (!isOwn && told[0] && told.every((one) => one && rank(one) <= rank(finding))) originals.set(finding, told[0]);
  }
  return originals;
}

/** The model's keys are the same on an admin and a user cluster, where their files' are not. */
function shapeOf(finding: Finding, behind: Findings): string {
  const keys = behind.draftOf(finding)?.fields[0].keys.filter((key) => typeof key === "string") ?? [finding.path];
  return `${keys.join().replace(/^(?:bareMetal|onPrem)Version$/, "")} ${wordingOf(finding, behind).replace(VALUES, "")}`;
}

/** Gives the first name or number in which a finding's words differ from those of another of its shape. */
export function ownValueOf(finding: Finding, other: Finding, behind: Findings): string | undefined {
  if (shapeOf(finding, behind) !== shapeOf(other, behind)) return undefined;
  const [own = [], others = []] = [finding, other].map((one) => wordingOf(one, behind).match(VALUES) ?? []);
  return own.find((value, at) => value !== others[at])?.replace(/[.,:;]$/, "");
}

function wordingOf(finding: Finding, behind: Findings): string {
  const { fault = finding.message, fix = "", remarks = [], reason = "" } = behind.partsOf(finding) ?? {};
  return [fault, fix, ...remarks, reason].join(" ").replace(/ \(the default\)|(?<=cluster|pool) "[^"]*"/g, "");
}

/** Findings of one rule that share a link have one cause: a known issue, say, or an address that clashes with several. */
function linksOf(finding: Finding, behind: Findings): (string | Field<unknown>)[] {
  const draft = behind.draftOf(finding);
  if (!draft || finding.waiver) return [];
  if (draft.cause !== undefined) return [draft.cause];
  return draft.compared && !draft.compared.sum ? draft.fields.filter(({ peek }) => peek instanceof Address) : [];
}

/** Keeps sets of findings, each known by its earliest member. */
class Groups {
  private readonly order: Map<Finding, number>;
  private readonly earlier = new Map<Finding, Finding>();

  constructor(findings: readonly Finding[]) {
    this.order = new Map(findings.map((one, at) => [one, at]));
  }

  firstOf(finding: Finding): Finding {
    let first = finding;
    for (let next; (next = this.earlier.get(first));) first = next;
    if (first !== finding) this.earlier.set(finding, first);
    return first;
  }

  join(findings: readonly Finding[]): void {
    const firsts = [...new Set(findings.map((one) => this.firstOf(one)))];
    const [first, ...others] = firsts.sort((a, b) => (this.order.get(a) ?? 0) - (this.order.get(b) ?? 0));
    if (first) for (const other of others) this.earlier.set(other, first);
  }
}

/** Gives a cause's places. The items of one list are one place, since one edit may mend them all. */
export function placesOf({ findings }: Cause): (readonly [Finding, ...Finding[]])[] {
  const lists = groupBy(findings, (one) => [one.file, one.resource, listOf(one)].join("\n"));
  return [...lists.values()].flatMap((same) =>
    same.length >= FEWEST_ALIKE ? [same] : same.map((one): [Finding] => [one]),
  );
}

/** Gives the path of the list that a finding's field stands in, or else its own. */
export function listOf({ path }: Finding): string {
  return path.replace(/\[\d+\][^[]*$/, "");
}
