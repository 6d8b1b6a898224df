import { alternativesOf, type Condition, type Test } from "../../lib/google/condition";
import { operations } from "../../lib/google/operations";
import type { Operation } from "../../lib/google/operations/row";
import { VersionRange } from "../../lib/google/version-range";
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
import { CLUSTER_FACTS, OWN_FACTS, WIDER_FACTS } from "./facts";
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

/** Says which relative a condition needs, and so which of a rule's checks can judge it. */
export function relativeOf(condition: Condition): (typeof RELATIVES)[number] | undefined {
  return "otherPodDensity" in condition
    ? "admin"
    : RELATIVES.find((one) => Object.keys(condition).some((key) => key.startsWith(`${one} `)));
}

const ranges = new Map<string, VersionRange>();

export function rangeOf(text: string): VersionRange {
  return getOrCreate(ranges, text, () => new VersionRange(text));
}

/** Gives the fields that make the condition hold, or undefined if it does not or if that cannot be told. */
export function witnessesOf(condition: Condition, scope: Scope): Field<unknown>[] | undefined {
  const witnesses: Field<unknown>[] = [];
  // The version comes last, so that an unknown one counts as unchecked only where it would decide.
  const { version, ...others } = condition;
  for (const [subject, test] of Object.entries(version === undefined ? condition : { ...others, version })) {
    const found = witnessOf(subject, test, scope);
    if (!found) return undefined;
    if (found !== true) witnesses.push(found);
  }
  return witnesses;
}

export function holds(condition: Condition, scope: Scope): boolean {
  return witnessesOf(condition, scope) !== undefined;
}

/** Tells whether a condition on a pool can be judged only beside its cluster. */
export function needsCluster(condition: Condition): boolean {
  return Object.keys(condition).some((subject) => subject === "version" || Object.hasOwn(CLUSTER_FACTS, subject));
}

/** Follows a key's first word to the previous state or to a relative. */
function leadsTo(subject: string, scope: Scope): [rest: string, scope: Scope | undefined] | undefined {
  const [, word, rest = ""] = /^(was|pool|admin|user) (.*)/.exec(subject) ?? [];
  if (!word) return undefined;
  if (word === "was")
    return [
      rest,
      scope.before && scopeOf(scope.before, scope.cluster && (previousOf(scope.cluster) as Cluster | undefined)),
    ];
  const relative = scope[word as (typeof RELATIVES)[number]];
  return [rest, relative && withPreviousState(scopeOf(relative, scope.cluster))];
}

/** Gives the field that a key stands for, to show a finding on. */
export function fieldFor(subject: string, scope: Scope): Field<unknown> {
  const [rest, other] = leadsTo(subject, scope) ?? [];
  if (rest && other) return fieldFor(rest, other);
  const { model } = scope;
  return subject === "version"
    ? model.version
    : subject === "name"
      ? model.name
      : fieldIn(readPath(model, subject)[0] ?? model.root);
}

function witnessOf(subject: string, test: Test, scope: Scope): Field<unknown> | boolean | undefined {
  const { model, cluster, block, before } = scope;
  const [rest, other] = leadsTo(subject, scope) ?? [];
  if (rest) {
    const found = other && witnessOf(rest, test, other);
    // A finding is never shown on a previous state.
    return subject.startsWith("was ") ? Boolean(found) : found;
  }
  if (subject === "operation") return operationsOf(scope).some(({ id }) => passes(id, true, test));
  if (subject.startsWith("changed ")) {
    const path = subject.slice("changed ".length);
    const changed = before && hasChanged(before, model, path);
    return changed !== undefined && passes(changed, true, test) && fieldFor(path, scope);
  }
  if (Object.hasOwn(WIDER_FACTS, subject)) {
    const value = WIDER_FACTS[subject]?.(scope);
    return value instanceof Field
      ? passes(true, true, test) && value
      : value !== undefined && passes(value, true, test);
  }
  if (subject === "version") {
    const version = model.version.known ?? cluster?.version.known;
    return version !== undefined && rangeOf(test as string).includes(version);
  }
  const [ofCluster, own] = [CLUSTER_FACTS[subject], OWN_FACTS[subject]];
  if (ofCluster ?? own) {
    const value = own ? own(model) : cluster && ofCluster?.(cluster);
    return value !== undefined && passes(value, true, test);
  }
  if (subject.startsWith("annotation ")) {
    const { all } = model.annotations;
    const field = all?.find(({ key }) => key.known === subject.slice("annotation ".length))?.value;
    return all && passes(field?.known, field !== undefined, test) && (field ?? true);
  }
  const holder = subject.startsWith("..") ? (block?.parent as Block | undefined) : block;
  const found = subject.startsWith(".")
    ? [holder?.text(subject.replace(/^\.+/, "")) ?? []].flat()
    : readPath(model, subject);
  // What this kind of resource cannot have is not given. No item of an empty list passes any test.
  if (found.length === 0) return !subject.includes("[]") && passes(undefined, false, test);
  const match = found.find((one) => {
    const field = fieldIn(one);
    // A section that is read as a text is malformed, and there all the same.
    if (field.gap && !(subject.startsWith(".") && isObject(field.raw))) return void field.need();
    const value = one instanceof List ? one.length : field.peek;
    return passes(value, one instanceof List ? Boolean(value) : isFilledIn(field.raw) && !field.defaulted, test);
  });
  return match && fieldIn(match);
}

/** Lists the operations that a change is made of. */
export function operationsOf(scope: Scope): Operation[] {
  const { model, before, pool } = scope;
  if (!before && !pool) return [];
  return operations.filter(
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

function passes(value: unknown, isGiven: boolean, test: Test): boolean {
  if (typeof test !== "object" || Array.isArray(test)) return [test].flat().includes(value);
  const {
    given = isGiven,
    not = [],
    matches,
    over,
    under,
  } = test as Exclude<Test, string | number | boolean | readonly unknown[]>;
  const size = typeof value === "number" ? value : typeof value === "string" ? value.length : NaN;
  return (
    given === isGiven &&
    ![not].flat().includes(value as never) &&
    (matches === undefined || (value !== undefined && new RegExp(matches).test(`${value as string}`))) &&
    (over === undefined || size > over) &&
    (under === undefined || size < under)
  );
}
