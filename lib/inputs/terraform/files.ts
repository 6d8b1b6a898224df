import { parseVersion } from "../../google/version";
import { InputError } from "../../io/input-error";
import { UNKNOWN, type Resource } from "../../model/resource";
import { isObject, listAt, objectAt, textAt, type Props } from "../../util/objects";
import { cloudOf, type Input } from "../input";
import { mayBeOurs, withObjectRead } from "../kubernetes";
import { ModuleConfig } from "./config";
import { Dependencies } from "./dependencies";
import { LINKS, markSensitive, markUnknown, setByServer, withoutStoredFalse } from "./values";

/** Reads what `terraform show -json` prints for a state. */
export function readState(file: Props): Input {
  return { resources: resourcesInState(file, new Set()).flatMap(withObjectRead), notes: [] };
}

/** Reads what `terraform show -json` prints for a plan. */
export function readPlan(file: Props): Input {
  if (file.errored === true) throw new InputError("is a plan that failed (errored: true); fix its errors first");
  if (!Array.isArray(file.resource_changes ?? []))
    throw new InputError("is not a valid plan: resource_changes is no list");
  const root = new ModuleConfig(objectAt(objectAt(file.configuration).root_module));
  // A deferred change is applied by a later plan, which nobody may check.
  const deferred = listAt(file.deferred_changes).map((one) => objectAt(one).resource_change);
  const changes = [...listAt(file.resource_changes), ...deferred]
    .filter(isManaged)
    .filter(({ deposed }) => deposed === undefined);
  // A plan made with -target lists no change for the other resources.
  const untouched = resourcesInState(objectAt(file.prior_state), new Set(changes.map(({ address }) => address)));
  const dependencies = new Dependencies(root, changes);
  const changed = changes.flatMap((change) =>
    readChange(change, root, (key) => providerProject(file, key)).map((resource) =>
      LINKS.some((key) => objectAt(objectAt(change.change).after_unknown)[key])
        ? { ...resource, wiredTo: dependencies.of(change, LINKS) }
        : resource,
    ),
  );
  return { resources: [...untouched, ...changed].flatMap(withObjectRead), notes: [] };
}

type Managed = Props & { readonly address: string; readonly type: string };

function isManaged(entry: unknown): entry is Managed {
  const { mode, type, address } = objectAt(entry);
  if (mode === "data" || typeof type !== "string" || !mayBeOurs(type)) return false;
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
        cloud: cloudIn(objectAt(values)),
        setByServer: setByServer(type, { before: values, after: values }, undefined),
        isState: true,
      })),
    ...listAt(module.child_modules).flatMap((child) => inModule(objectAt(child))),
  ];
  return inModule(objectAt(objectAt(state.values).root_module));
}

function cloudIn(values: Props, project?: unknown): Resource["cloud"] {
  return cloudOf(values.id, project, values.fleet);
}

function providerProject(plan: Props, key: unknown): unknown {
  const provider = objectAt(objectAt(plan.configuration).provider_config)[textAt(key) ?? ""];
  return objectAt(objectAt(objectAt(provider).expressions).project).constant_value;
}

function readChange(entry: Managed, root: ModuleConfig, projectOf: (provider: unknown) => unknown): Resource[] {
  const { address: id, type } = entry;
  const change = objectAt(entry.change);
  const actions = listAt(change.actions);
  const old = isObject(change.before) ? change.before : undefined;
  const leaves = actions.includes("delete") || actions.includes("forget");
  const isForgotten = actions.includes("forget") || (leaves && old?.deletion_policy === "ABANDON");
  // What others annotated in the cluster counts for its deletion as much as what Terraform did.
  if (leaves && old && isObject(old.effective_annotations))
    old.annotations = { ...old.effective_annotations, ...objectAt(old.annotations) };
  const previous = old && markSensitive(old, change.before_sensitive);
  const leaving: Resource = {
    id,
    type,
    props: previous ?? {},
    cloud: cloudOf(old?.id),
    fate: isForgotten ? "forgotten" : "destroyed",
  };
  if (leaves && !actions.includes("create")) return [leaving];

  const module = root.at(textAt(entry.module_address) ?? "");
  const config = module.resource(`${type}.${textAt(entry.name) ?? ""}`);
  const props = objectAt(change.after);
  const own = { id, type, props, setByServer: config && setByServer(type, change, config.expressions) };
  markUnknown(type, props, objectAt(change.after_unknown), config?.expressions, (one) =>
    module.mayBeUnknown(one, config ?? {}),
  );
  // An update carries the stored false over where the flag is left out, or is given a variable that is null.
  const flag = objectAt(config?.expressions).enable_advanced_cluster;
  const carriedOver = !leaves && objectAt(change.before).enable_advanced_cluster === false;
  // The server reports false for a cluster that is advanced by its release, and a generated configuration copies that.
  const isAlwaysAdvanced = parseVersion(textAt(old?.on_prem_version) ?? "")?.atLeast("1.34") === true;
  if ((config && !flag) || (carriedOver && (objectAt(flag).constant_value !== false || isAlwaysAdvanced)))
    withoutStoredFalse(props);
  markSensitive(props, change.after_sensitive);
  const cloud = props.project === UNKNOWN ? undefined : cloudIn(props, projectOf(config?.provider_config_key));
  const replacedBy = leaves ? listAt(change.replace_paths).map(pathOf) : undefined;
  if (isForgotten) return [leaving, { ...own, cloud, fate: "created", replacedBy }];
  if (actions.includes("no-op") || (!previous && change.importing)) return [{ ...own, cloud, fate: "kept" }];
  if (!previous) return [{ ...own, cloud, fate: actions.includes("create") ? "created" : "unknown" }];
  return [{ ...own, cloud, fate: leaves ? "replaced" : "updated", previous, replacedBy }];
}

function pathOf(steps: unknown): string {
  const parts = listAt(steps).map((step) => (typeof step === "number" ? `[${step}]` : `.${textAt(step) ?? ""}`));
  return parts.join("").slice(1);
}
