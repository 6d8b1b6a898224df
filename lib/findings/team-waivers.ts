import { waiverSchema, type Waiver } from "../config/waivers";
import type { TeamList } from "../model/resource";
import { DAY_MS, dayOf } from "../util/days";
import { matchesGlob } from "../util/glob";
import { nearest } from "../util/nearest";
import { getOrCreate, isObject, objectAt, textAt } from "../util/objects";
import { quote } from "../util/printable";
import { count } from "../util/words";
import { appliesTo, Waivers, type Match, type WaiverTarget } from "./waivers";

const WITHHELD = "see the stack's config.";

/** The organization sets these, as the fleet option `teamWaivers`. */
export interface TeamLimits {
  readonly rules: readonly string[];
  readonly maxDays?: number | undefined;
}

interface Refused {
  /** It is left out where the waiver names nothing like a rule of the run, and so may be meant for any. */
  readonly rule?: string;
  readonly resource: string;
  readonly why: string;
}

export function mayWaive({ rules }: TeamLimits, rule: string): boolean {
  return rules.some((glob) => matchesGlob(glob, rule));
}

export function lastDayWithin({ maxDays }: TeamLimits, now: Date): string | undefined {
  return maxDays === undefined ? undefined : dayOf(new Date(now.getTime() + maxDays * DAY_MS));
}

/** Holds one team's list against the limits. Nothing in it is an error, since a team's typo must not stop a run. */
export class TeamWaivers {
  private readonly valid = new Map<string, Waiver[]>();
  private readonly byRule = new Map<string, Waivers>();
  private readonly refused: Refused[] = [];

  constructor(
    { written, secrecy }: TeamList,
    private readonly limits: TeamLimits,
    private readonly ids: readonly string[],
    private readonly now: Date,
  ) {
    if (secrecy === "secret")
      this.refused.push({ resource: "*", why: "the list holds a secret, and waivers must be open to review" });
    else if (Array.isArray(written)) for (const entry of written) this.add(entry, secrecy === "unknown");
    else this.refused.push({ resource: "*", why: "the waivers are not a plain list" });
  }

  of(rule: string): Waivers {
    return getOrCreate(this.byRule, rule, () => new Waivers(this.valid.get(rule) ?? []));
  }

  /** Says why a waiver that may have been meant for the finding waives nothing. */
  refusalFor(rule: string, names: WaiverTarget["names"]): string | undefined {
    const meant = this.refused.filter(
      (one) => (one.rule ?? rule) === rule && appliesTo(one, { names, stack: undefined }),
    );
    return (meant.find((one) => one.rule) ?? meant[0])?.why;
  }

  /** Gives a line for each waiver that is of no use. */
  get notes(): string[] {
    const refused = this.refused.map(
      ({ resource, why }) => `The team's waiver for ${quote(resource)} waives nothing: ${why}.`,
    );
    return [...refused, ...this.notesOnUnused([...this.valid.keys()])];
  }

  notesOnUnused(rules: readonly string[]): string[] {
    return rules.flatMap((rule) =>
      this.of(rule).unused.map(
        ({ resource }) => `The team's waiver of ${rule} for ${quote(resource)} matches no finding.`,
      ),
    );
  }

  private add(entry: unknown, withholdsReason: boolean): void {
    const { rule: given, ...keys } = objectAt(entry);
    const rule = this.ids.find((id) => id === given);
    const meant = rule ?? (typeof given === "string" ? nearest(given, this.ids) : undefined);
    // Pulumi makes a time of a date that has no quotes.
    if (typeof keys.expires === "string") keys.expires = keys.expires.replace(/[T ]00:00:00(?:Z| \+0000 UTC)$/, "");
    const { data, error } = waiverSchema().safeParse(keys);
    const [issue] = error?.issues ?? [];
    let why: string | undefined;
    if (!isObject(entry)) why = "it is not a map of keys";
    else if (typeof given !== "string") why = 'it has no "rule"';
    else if (!rule) why = `${quote(given)} is no rule${meant ? `, though ${quote(meant)} is` : ""}`;
    else if (!mayWaive(this.limits, rule)) why = `teams may not waive ${rule}`;
    else if (issue?.code === "unrecognized_keys")
      why = `${quote(issue.keys[0])} is no part of a waiver${keys[issue.keys[0] ?? ""] === null ? ", and a reason with a comma needs quotes" : ""}`;
    else if (issue) why = faultOfKey(String(issue.path[0]), keys[String(issue.path[0])]);
    else if (data) why = this.faultOf(data);
    if (why) this.refused.push({ rule: meant, resource: textAt(keys.resource) ?? "*", why });
    else if (rule && data)
      getOrCreate(this.valid, rule, () => []).push(withholdsReason ? { ...data, reason: WITHHELD } : data);
  }

  private faultOf({ reason, expires }: Waiver): string | undefined {
    if (!/[\p{L}\p{N}]/u.test(reason)) return "it gives no reason";
    const lastDay = lastDayWithin(this.limits, this.now);
    const isTooLong = lastDay !== undefined && (expires === undefined || expires > lastDay);
    return isTooLong ? `it must expire within ${count(this.limits.maxDays ?? 0, "day")}, by ${lastDay}` : undefined;
  }
}

function faultOfKey(key: string, value: unknown): string {
  if (key === "reason") return "it gives no reason";
  if (value === undefined) return `it has no "${key}"`;
  return `its "${key}" is not ${key === "expires" ? "a day, as YYYY-MM-DD" : key === "amount" ? "a number" : "a text in quotes"}`;
}

/** This is what a team's list does for one finding. */
export interface TeamMatch {
  readonly match?: Match;
  readonly refusal?: string;
}
