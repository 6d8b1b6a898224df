import type { Field } from "../model/field";
import type { NodePool } from "../model/node-pool";
import { previousOf, type Model } from "../model/read";
import { fateOf, fullStackNameOf, isNew, leaves, Sensitive, type Resource } from "../model/resource";
import type { Rule } from "../rule/rule";
import { dayOf } from "../util/days";
import { isObject, type Props } from "../util/objects";
import { compareText, list } from "../util/words";
import type { DraftFinding } from "./draft";

/** Says what a finding across resources rests on, beyond what is declared. */
export interface Grounds {
  /** Names the other stacks, and the inventory's date. */
  readonly remark?: string;
  readonly doubt?: string;
}

export function groundsOf(rule: Rule, draft: DraftFinding): Grounds {
  const models = draft.unwaivable ? [] : (draft.compared?.models() ?? []);
  const entries = models.filter(({ resource }) => resource.entry);
  const own = models.filter(({ resource }) => !resource.entry);
  const stored = entries.filter(({ resource }) => !resource.entry?.isCurrent);
  const isByDefault = entries.length > 0 && entries.every(({ resource }) => resource.entry?.isByDefault);
  const pasts = own.flatMap((model) => (leaves(model.resource) ? model : ((rule.change && previousOf(model)) ?? [])));
  const doubts = [
    ...pasts.map(({ resource }) => resource.changeDoubt),
    draft.compared?.sum && stored.some(({ kind }) => kind === "pool") && "its pools may have changed since",
    // What an operation needs of another cluster is met by updating that cluster first.
    rule.change && !draft.compared?.sum && stored.length > 0 && "that cluster may have been updated since",
    isByDefault &&
      !isBroughtAbout(rule, draft, own) &&
      (own.some(({ resource }) => fateOf(resource) === "unknown")
        ? "it may be older than this change"
        : "this change leaves these fields as they are"),
  ];
  return { remark: remarkOn(entries, stored), doubt: doubts.find((doubt) => typeof doubt === "string") };
}

/** Gives the other stacks' entries that a finding rests on. */
export function entriesBehind({ compared, fields }: DraftFinding): Resource[] {
  const others = (compared?.models() ?? []).map(({ resource }) => resource).filter(({ entry }) => entry);
  return [...others, ...[fields[0].resource.heldBy ?? []].flat()];
}

/** Finds the declared pool that added most to a sum which is too large. */
export function poolThatGrew({ compared, isTooLarge }: DraftFinding): NodePool | undefined {
  if (!compared?.sum || (compared.sum.isFinal && !isTooLarge)) return undefined;
  const { measures } = compared.sum;
  const sizeOf = (pool: Model | undefined): number =>
    pool?.kind === "pool" ? measures.reduce((sum, measure) => sum + (measure(pool) ?? 0), 0) : 0;
  const growths = compared.models().flatMap((pool) => {
    const before = previousOf(pool);
    const hasChange = pool.kind === "pool" && !pool.resource.entry && (before ?? isNew(pool.resource));
    return hasChange ? { pool, growth: sizeOf(pool) - sizeOf(before) } : [];
  });
  const [most] = growths.sort((a, b) => b.growth - a.growth || compareText(b.pool.resource.id, a.pool.resource.id));
  return most && most.growth > 0 ? most.pool : undefined;
}

function remarkOn(entries: readonly Model[], stored: readonly Model[]): string | undefined {
  const stacks = [...new Set(entries.flatMap(({ resource }) => fullStackNameOf(resource) ?? []))].sort(compareText);
  const [oldest] = stored.flatMap(({ resource: { entry } }) => (entry ? dayOf(entry.asOf) : [])).sort(compareText);
  const sources = [
    stacks.length > 0 && `the ${stacks.length > 1 ? "stacks" : "stack"} ${list(stacks, 2)}`,
    oldest && `the inventory of ${oldest}`,
  ].filter(Boolean);
  return sources.length > 0 ? `Compared with ${sources.join(" in ")}.` : undefined;
}

/** Tells whether the change creates or alters one of the finding's fields. */
function isBroughtAbout(rule: Rule, draft: DraftFinding, own: readonly Model[]): boolean {
  if (poolThatGrew(draft)) return true;
  return own.some((model) => {
    const { resource, version } = model;
    if (isNew(resource) || leaves(resource)) return !draft.compared?.sum || model.kind !== "pool" || leaves(resource);
    const before = previousOf(model)?.resource.props;
    // A rule about changes may point at what stands in the way of an upgrade, rather than at the version.
    const fields = [...draft.fields.filter((field) => field.resource === resource), ...(rule.change ? [version] : [])];
    return before !== undefined && fields.some((field) => isAltered(field, before));
  });
}

/** A value that has only moved within its list is not altered. */
function isAltered({ keys, raw }: Field<unknown>, before: unknown): boolean {
  // A finding about a whole cluster rests on none of its fields.
  if (keys.length === 0) return false;
  const olds = keys.reduce(
    (values: unknown[], key) =>
      values.flatMap((value): unknown[] =>
        Array.isArray(value) ? value.map(plain) : [isObject(value) ? plain(value[key]) : value],
      ),
    [before],
  );
  return !olds.some((old) => mayBeEqual(old, raw));
}

function plain(value: unknown): unknown {
  return value instanceof Sensitive ? plain(value.value) : (value ?? undefined);
}

/** An encrypted value may be any. */
function mayBeEqual(old: unknown, value: unknown): boolean {
  if (typeof old !== "object" || typeof value !== "object") return old === value || typeof old === "symbol";
  const [a, b] = [old as Props, value as Props];
  return Object.keys({ ...a, ...b }).every((key) => mayBeEqual(plain(a[key]), plain(b[key])));
}
