import type { Evaluator } from "../engine/evaluator";
import { Address } from "../model/address";
import type { Field } from "../model/field";
import { previousOf, readModel, type Model } from "../model/read";
import { fateOf, isNew } from "../model/resource";
import { edited, type FieldEdit } from "./edited";

const ROOMY_SERVICE_RANGE = 4096;

/** Tells whether a value may be proposed for the field at all. */
export function isOpenToAdvice(field: Field<unknown>): boolean {
  const { resource, parent, sensitive, gap, state } = field;
  if (resource.entry || sensitive || state === "lacking" || (gap && (gap !== "malformed" || parent?.gap))) return false;
  // A bmctl or gkectl file has no place for some of the model's fields.
  return !resource.spelled?.(field.keys).isPlaceless;
}

/** Tells whether the resource could take the changes, as the rule about fixed fields judges them. */
export function canTake(model: Model, changes: readonly FieldEdit[], evaluator: Evaluator): "yes" | "if new" | "no" {
  const { resource } = model;
  const after = readModel({ ...edited(resource, changes), fate: "updated" });
  const held = new Set(machinesOf(model));
  if (!after || machinesOf(after).some((address) => !held.has(address))) return "no";
  if (isNew(resource) || !touchesFixedField(model, after, changes, evaluator)) return "yes";
  return exists(model) ? "no" : "if new";
}

function exists({ resource, dialect }: Model): boolean {
  return resource.isState === true || dialect.isListed || fateOf(resource) !== "unknown" || !!resource.predecessor;
}

/** A pod or service range of a cluster that exists stays as it is, but on bare metal a narrow service range may widen. */
export function mayMove(model: Model | undefined, { peek }: Field<unknown>): boolean {
  if (!model || !(peek instanceof Address) || isNew(model.resource) || !exists(model)) return true;
  if (peek.role === "service range") return model.platform === "bare-metal" && peek.size < ROOMY_SERVICE_RANGE;
  return peek.role !== "pod range";
}

/** Only the network knows which of these are free. */
function machinesOf({ held }: Model): string[] {
  return held.items.flatMap(({ peek }) =>
    peek?.role === "node" || peek?.role === "control plane VIP" ? `${peek.role} ${peek.canonical}` : [],
  );
}

function touchesFixedField(model: Model, after: Model, changes: readonly FieldEdit[], evaluator: Evaluator): boolean {
  const paths = changes.map(({ field }) => `${field.keys.join()},`);
  return evaluator
    .rulesWithId("immutable-fields")
    .flatMap((one) =>
      evaluator.ask(one, after, (rule, context) => rule.change?.(after, previousOf(model) ?? model, context)),
    )
    .map(({ fields: [subject] }) => `${subject.keys.join()},`)
    .some((fixed) => paths.some((path) => path.startsWith(fixed) || fixed.startsWith(path)));
}
