import type { Props } from "../../lib/util/objects";
import { edited } from "./fixtures";

export interface ResourceChange {
  address: string;
  name: string;
  mode: string;
  deposed?: string;
  change: { actions: string[]; before: Props; after: Props; after_unknown: Props; [more: string]: unknown };
}

export interface Plan {
  resource_changes: ResourceChange[];
  configuration: { root_module: { resources: { name: string; expressions: Props }[] } };
}

/** A real plan, with an edit to the change or the expressions of one resource of its root module. */
export function editedPlan(plan: string, name: string, edit: (entry: ResourceChange, expressions: Props) => unknown) {
  return edited<Plan>(`terraform/${plan}.plan.json`, ({ resource_changes, configuration }) =>
    edit(
      resource_changes.find((one) => one.name === name)!,
      configuration.root_module.resources.find((one) => one.name === name)!.expressions,
    ),
  );
}
