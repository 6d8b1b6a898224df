import { alternativesOf, type Condition, type Test } from "../../lib/google/condition";
import { operations } from "../../lib/google/operations";
import type { Operation } from "../../lib/google/operations/row";
import { rangeOf } from "../../lib/google/version-range";
import type { Block } from "../../lib/model/block";
import type { Cluster } from "../../lib/model/cluster";
import { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import type { NodePool } from "../../lib/model/node-pool";
import { previousOf, type Model } from "../../lib/model/read";
import { fateOf } from "../../lib/model/resource";
import type { Family } from "../../lib/rule/rule";
import { getOrCreate, isObject } from "../../lib/util/objects";
import { hasChanged } from "./changed-fields";
import { CLUSTER_FACTS, factNamed } from "./facts";
import { fieldIn, readPath } from "./table-fields";

/** A condition is judged on a resource. `cluster` is the resource itself, or a pool's cluster where that is in sight. */
export interface Scope {
  readonly model: Model;
  readonly cluster?: Cluster;
  /** A key that starts with a dot is read in this block, and one with two dots in the block above it. */
  readonly block?: Block;
  readonly before?: Model;
  /** These are one of the cluster's pools, its admin cluster, and one of its user clusters. */
  readonly pool?: NodePool;
  readonly admin?: Cluster;
  readonly user?: Cluster;
  readonly family?: Family;
}

export function scopeOf(model: Model, cluster?: Cluster): Scope {
  return { model, cluster: model.kind === "pool" ? cluster : model };
}

/** Adds the previous state, unless the resource is replaced and so does not change. */
export function withPreviousState(scope: Scope, before = previousOf(scope.model)): Scope {
  return { ...scope, before: fateOf(scope.model.resource) === "replaced" ? undefined : before };
}

const RELATIVES = ["pool", "admin", "user"] as const;

export type Relative = (typeof RELATIVES)[number];

const relatives = new WeakMap<Condition, Relative | null>();

/** Says which relative a condition needs, and so which of a rule's checks can judge it. */
export function relativeOf(condition: Condition): Relative | undefined {
  const find = (): Relative | null =>
    "otherPodDensity" in condition
      ? "admin"
      : (RELATIVES.find((one) => Object.keys(condition).some((key) => key.startsWith(`${one} `))) ?? null);
  return getOrCreate(relatives, condition, find) ?? undefined;
}

/** Gives the field that passes a key's test, or true where no field stands for the key. */
type Check = (scope: Scope) => Field<unknown> | boolean | undefined;

const compiled = new WeakMap<Condition, readonly Check[]>();

/** A fleet meets each condition thousands of times, so its keys are taken apart once. */
function checksOf(condition: Condition): Check[] {
  const { version, ...others } = condition;
  const checks = Object.entries(others).map(([subject, test]) => checkOf(subject, test));
  if (version === undefined) return checks;
  // A known version rules most conditions out at once. An unknown one counts as unchecked only where it would decide.
  const range = rangeOf(version as string);
  const mayBeInRange: Check = ({ model: { version } }) => !version.peek || range.includes(version.peek);
  return [mayBeInRange, ...checks, checkOf("version", version)];
}

/** Gives the fields that make the condition hold, or undefined if it does not or if that cannot be told. */
export function witnessesOf(condition: Condition, scope: Scope): Field<unknown>[] | undefined {
  let witnesses: Field<unknown>[] | undefined;
  for (const check of compiled.get(condition) ?? getOrCreate(compiled, condition, () => checksOf(condition))) {
    const found = check(scope);
    if (!found) return undefined;
    if (found !== true) (witnesses ??= []).push(found);
  }
  return witnesses ?? [];
}

export function holds(condition: Condition, scope: Scope): boolean {
  return witnessesOf(condition, scope) !== undefined;
}

/** Tells whether a condition on a pool can be judged only beside its cluster. */
export function needsCluster(condition: Condition): boolean {
  return Object.keys(condition).some((subject) => subject === "version" || Object.hasOwn(CLUSTER_FACTS, subject));
}

function splitKey(subject: string): [word: string | undefined, rest: string] {
  const [, word, rest = subject] = /^(was|pool|admin|user|changed|annotation) (.*)/.exec(subject) ?? [];
  return [word, rest];
}

/** Follows a key's first word to the previous state or to a relative. */
function scopeBehind(word: string, scope: Scope): Scope | undefined {
  const { before, cluster } = scope;
  if (word === "was") return before && scopeOf(before, cluster && (previousOf(cluster) as Cluster | undefined));
  const relative = scope[word as Relative];
  return relative && withPreviousState(scopeOf(relative, cluster));
}

/** Gives the field that a key stands for, to show a finding on. */
export function fieldFor(subject: string, scope: Scope): Field<unknown> {
  const [word, rest] = splitKey(subject);
  const other = word && scopeBehind(word, scope);
  if (other) return fieldFor(rest, other);
  const { model } = scope;
  if (subject === "version" || subject === "name") return model[subject];
  return fieldIn(readPath(model, subject)[0] ?? model.root);
}

function checkOf(subject: string, test: Test): Check {
  const [word, rest] = splitKey(subject);
  const passes = testerOf(test);
  if (word === "changed")
    return (scope) => {
      const changed = scope.before && hasChanged(scope.before, scope.model, rest);
      return changed !== undefined && passes(changed, true) && fieldFor(rest, scope);
    };
  if (word === "annotation")
    return ({
      model: {
        annotations: { all },
      },
    }) => {
      const field = all?.find(({ key }) => key.known === rest)?.value;
      return all && passes(field?.known, field !== undefined) && (field ?? true);
    };
  if (word) {
    const check = checkOf(rest, test);
    return (scope) => {
      const other = scopeBehind(word, scope);
      const found = other && check(other);
      // A finding is never shown on a previous state.
      return word === "was" ? Boolean(found) : found;
    };
  }
  if (subject === "version") {
    const range = rangeOf(test as string);
    return ({ model, cluster }) => {
      const version = model.version.known ?? cluster?.version.known;
      return version !== undefined && range.includes(version);
    };
  }
  if (subject === "operation") {
    const named = operations.filter(({ id }) => passes(id, true));
    return (scope) => operationsOf(scope, named).length > 0;
  }
  const fact = factNamed(subject);
  if (!fact) return (scope) => fieldThatPasses(subject, passes, scope);
  return (scope) => {
    const value = fact(scope);
    return value instanceof Field ? passes(true, true) && value : value !== undefined && passes(value, true);
  };
}

function fieldThatPasses(path: string, passes: Tester, { model, block }: Scope): ReturnType<Check> {
  const isRelative = path.startsWith(".");
  const holder = path.startsWith("..") ? (block?.parent as Block | undefined) : block;
  const found = isRelative ? [holder?.text(path.replace(/^\.+/, "")) ?? []].flat() : readPath(model, path);
  // What this kind of resource cannot have is not given. No item of an empty list passes any test.
  if (found.length === 0) return !path.includes("[]") && passes(undefined, false);
  const match = found.find((one) => {
    const field = fieldIn(one);
    // A section that is read as a text is malformed, and there all the same.
    if (field.gap && !(isRelative && isObject(field.raw))) return void field.need();
    const value = one instanceof List ? one.length : field.peek;
    return passes(value, one instanceof List ? Boolean(value) : !field.defaulted && isFilledIn(field.raw));
  });
  return match && fieldIn(match);
}

/** Lists the operations that a change is made of. */
export function operationsOf(scope: Scope, among = operations): Operation[] {
  const { model, before, pool } = scope;
  if (!before && !pool) return [];
  return among.filter(
    ({ platform = model.platform, kinds, when }) =>
      platform === model.platform &&
      kinds.includes(model.kind) &&
      alternativesOf(when).some((one) => holds(one, scope)),
  );
}

/** Generated files keep whole sections of empty texts, which count as left out. */
export function isFilledIn(raw: unknown): boolean {
  return typeof raw === "object" ? Object.values(raw ?? {}).some(isFilledIn) : raw !== undefined && raw !== "";
}

type Tester = (value: unknown, isGiven: boolean) => boolean;

function testerOf(test: Test): Tester {
  if (typeof test !== "object" || Array.isArray(test)) {
    const allowed: unknown[] = [test].flat();
    return (value) => allowed.includes(value);
  }
  const {
    given,
    not = [],
    matches,
    over,
    under,
  } = test as Exclude<Test, string | number | boolean | readonly unknown[]>;
  const [refused, pattern]: [unknown[], RegExp | undefined] = [[not].flat(), matches ? new RegExp(matches) : undefined];
  return (value, isGiven) => {
    const size = typeof value === "number" ? value : typeof value === "string" ? value.length : NaN;
    return (
      (given ?? isGiven) === isGiven &&
      !refused.includes(value) &&
      (!pattern || (value !== undefined && pattern.test(`${value as string}`))) &&
      (over === undefined || size > over) &&
      (under === undefined || size < under)
    );
  };
}
