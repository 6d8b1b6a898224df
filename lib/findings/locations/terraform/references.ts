import { Sensitive } from "../../../model/resource";
import { objectAt } from "../../../util/objects";
import type { Module } from "./modules";
import type { Block, Expression, Key } from "./syntax";

/** Ends a cycle. */
const MOST_HOPS = 200;

/** Holds what the names in an expression stand for. */
export interface Scope {
  readonly module: Module;
  readonly variable: (name: string) => Bound | undefined;
  /** Holds `each`, `count` and the iterators of `dynamic` blocks. */
  readonly iterators?: ReadonlyMap<string, Iteration>;
}

export interface Bound {
  readonly expression: Expression;
  readonly scope: Scope;
}

interface Iteration {
  readonly key: Key | undefined;
  readonly over: Bound | undefined;
}

export function attributeOf(block: Block | undefined, name: string, scope: Scope): Bound | undefined {
  const expression = block?.attributes.get(name)?.value;
  return expression && { expression, scope };
}

/** Gives the scope inside one round of a block's `for_each` or `count`. */
export function iterating(scope: Scope, block: Block, name: string, key: Key | undefined): Scope {
  const iteration = { key, over: attributeOf(block, "for_each", scope) };
  return { ...scope, iterators: new Map(scope.iterators).set(name, iteration) };
}

/**
 * Says where plain references lead from an expression, and then these keys. It gives undefined where anything is
 * computed.
 */
export function follow(
  from: Bound | undefined,
  keys: readonly Key[] = [],
  budget = { hops: MOST_HOPS },
): Bound | undefined {
  if (!from || from.expression.kind === "other" || --budget.hops < 0) return undefined;
  const { expression, scope } = from;
  if (expression.kind === "reference") {
    const { start } = expression;
    const steps = expression.steps.map((step) => {
      if (typeof step !== "object") return step;
      const index = follow({ expression: step, scope }, [], budget)?.expression;
      return index?.kind === "literal" ? String(index.value) : undefined;
    });
    if (!steps.every((step) => step !== undefined)) return undefined;
    if (typeof start !== "string") return follow({ expression: start, scope }, [...steps, ...keys], budget);
    const [name, ...rest] = [...steps, ...keys];
    if (start === "var") return follow(scope.variable(String(name)), rest, budget);
    if (start === "local") {
      const outside = { ...scope, iterators: undefined };
      return follow(attributeOf(scope.module.blocks.get("locals"), String(name), outside), rest, budget);
    }
    const { key, over } = scope.iterators?.get(start) ?? {};
    if (key === undefined) return undefined;
    if (name === "value") return follow(over, [key, ...rest], budget);
    // The key is written where its entry is.
    const entry = follow(over, [], budget)?.expression;
    const at = (entry?.kind === "object" ? entry.items.get(String(key))?.keyAt : undefined) ?? expression.at;
    return follow({ expression: { at, kind: "literal", value: key }, scope }, rest, budget);
  }
  const [key, ...rest] = keys;
  if (key === undefined) return from;
  const item = "items" in expression ? expression.items.get(String(key)) : undefined;
  return follow(item && { expression: item, scope }, rest, budget);
}

/** Tells whether the literals are the planned value. It gives undefined where there are none to tell by. */
export function agrees(found: Bound | undefined, value: unknown): boolean | undefined {
  const planned = unwrapped(value);
  if (!found) return undefined;
  const { expression } = found;
  // Terraform converts between strings, numbers and flags.
  if (expression.kind === "literal")
    return typeof planned === "string" || typeof planned === "number" || typeof planned === "boolean"
      ? expression.value !== null && String(expression.value) === String(planned)
      : expression.value === null && (planned ?? null) === null;
  if (!("items" in expression) || typeof planned !== "object" || planned === null) return false;
  const size = Object.keys(planned).length;
  if (expression.items.size !== size) return false;
  const verdicts = [...expression.items.keys()].map((key) => agrees(follow(found, [key]), plannedAt(planned, key)));
  return verdicts.includes(false) ? false : size === 0 || verdicts.includes(true) || undefined;
}

export function plannedAt(value: unknown, key: Key): unknown {
  const planned = unwrapped(value);
  return unwrapped(Array.isArray(planned) ? planned[Number(key)] : objectAt(planned)[key]);
}

function unwrapped(value: unknown): unknown {
  return value instanceof Sensitive ? unwrapped(value.value) : value;
}
