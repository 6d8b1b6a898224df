import type { Resource } from "../../model/resource";
import { isGkeonpremType } from "../../model/resource-types";
import { InputError } from "../../io/json";
import { isObject, listAt, objectAt, textAt, type Props } from "../../util/objects";
import type { Input } from "../input";
import { ModuleConfig } from "./config";
import { markSensitive, markUnknown } from "./values";

/** `terraform show -json` of a state. */
export function readState(file: Props): Input {
  return { resources: resourcesInState(file, new Set()), notes: [] };
}

/** `terraform show -json` of a plan. */
export function readPlan(file: Props): Input {
  if (file.errored === true) throw new InputError("is a plan that failed (errored: true); fix its errors first");
  if (!Array.isArray(file.resource_changes ?? []))
    throw new InputError("is not a valid plan: resource_changes is no list");
  const root = new ModuleConfig(objectAt(objectAt(file.configuration).root_module));
  const changes = listAt(file.resource_changes)
    .filter(isManaged)
    .filter(({ deposed }) => deposed === undefined);
  // A plan made with -target lists no change for the other resources.
  const untouched = resourcesInState(objectAt(file.prior_state), new Set(changes.map(({ address }) => address)));
  return { resources: [...untouched, ...changes.map((change) => readChange(change, root))], notes: [] };
}

type Managed = Props & { readonly address: string; readonly type: string };

function isManaged(entry: unknown): entry is Managed {
  const { mode, type, address } = objectAt(entry);
  if (mode === "data" || typeof type !== "string" || !isGkeonpremType(type)) return false;
  if (typeof address !== "string") throw new InputError(`is not a valid plan or state: a ${type} has no address`);
  return true;
}

function resourcesInState(state: Props, except: ReadonlySet<string>): Resource[] {
  const inModule = (module: Props): Resource[] => [
    ...listAt(module.resources)
      .filter(isManaged)
      .filter((entry) => entry.deposed_key === undefined && !except.has(entry.address))
      .map(({ address, type, values, sensitive_values }) => ({
        id: address,
        type,
        props: markSensitive(withoutStoredFalse(objectAt(values)), sensitive_values),
      })),
    ...listAt(module.child_modules).flatMap((child) => inModule(objectAt(child))),
  ];
  return inModule(objectAt(objectAt(state.values).root_module));
}

function readChange(entry: Managed, root: ModuleConfig): Resource {
  const { address: id, type } = entry;
  const change = objectAt(entry.change);
  const actions = listAt(change.actions);
  const before = (): Props => markSensitive(objectAt(change.before), change.before_sensitive);
  const leaves = actions.includes("delete") || actions.includes("forget");
  if (leaves && !actions.includes("create")) return { id, type, props: before(), deleted: true };

  const module = root.at(textAt(entry.module_address) ?? "");
  const config = module.resource(`${type}.${textAt(entry.name) ?? ""}`);
  const props = objectAt(change.after);
  markUnknown(type, props, objectAt(change.after_unknown), config?.expressions, (one) =>
    module.mayBeUnknown(one, config ?? {}),
  );
  // An update carries the stored false over where the flag is left out, or is given a variable that is null.
  const flag = objectAt(config?.expressions).enable_advanced_cluster;
  const carriedOver = !leaves && objectAt(change.before).enable_advanced_cluster === false;
  if ((config && !flag) || (carriedOver && objectAt(flag).constant_value !== false)) withoutStoredFalse(props);
  markSensitive(props, change.after_sensitive);
  if (!isObject(change.before) || actions.includes("no-op")) return { id, type, props };
  const replacedBy = actions.includes("delete") ? listAt(change.replace_paths).map(pathOf) : undefined;
  return { id, type, props, previous: before(), replacedBy };
}

/** A state holds false for a flag that was never set, and for this one that would read as a refusal of the default. */
function withoutStoredFalse(props: Props): Props {
  if (props.enable_advanced_cluster === false) props.enable_advanced_cluster = undefined;
  return props;
}

function pathOf(steps: unknown): string {
  const parts = listAt(steps).map((step) => (typeof step === "number" ? `[${step}]` : `.${textAt(step) ?? ""}`));
  return parts.join("").slice(1);
}
