import { getOrCreate, isObject, listAt, objectAt, textAt, type Props } from "../../util/objects";

export const MODULE_STEP = /module\.([^.[]+)(?:\[(?:"(?:[^"\\]|\\.)*"|\d+)\])?\.?/gy;

/** This is a module of a plan's `configuration`, which tells what the user wrote from what the provider left open. */
export class ModuleConfig {
  private readonly children = new Map<string, ModuleConfig>();
  private readonly resources: Map<unknown, Props>;

  constructor(
    private readonly module: Props,
    readonly caller?: { readonly parent: ModuleConfig; readonly call: Props },
  ) {
    this.resources = new Map(
      listAt(module.resources).map((resource) => [objectAt(resource).address, objectAt(resource)]),
    );
  }

  /** Gives the module at an address such as `module.site["a"].module.cluster`. */
  at(address: string): ModuleConfig {
    const names = [...address.matchAll(MODULE_STEP)].map(([, name = ""]) => name);
    return names.reduce((parent: ModuleConfig, name) => parent.child(name), this);
  }

  /** Finds a resource by its type and name. */
  resource(address: string): Props | undefined {
    return this.resources.get(address);
  }

  /** Gives the expression of one of its outputs, or those of all. */
  outputs(name: string | undefined): unknown[] {
    const outputs = objectAt(this.module.outputs);
    return (name === undefined ? Object.values(outputs) : [outputs[name]]).map((one) => objectAt(one).expression);
  }

  /**
   * Gives false when an expression in a resource or module call rests only on constants and on the root's variables.
   */
  mayBeUnknown(expression: unknown, owner: Props): boolean {
    return listAt(objectAt(expression).references).some((reference) => {
      const [scope, name = ""] = (textAt(reference) ?? "").split(/[.[]/);
      if (scope === "each") return name !== "key" && this.mayBeUnknown(owner.for_each_expression, {});
      if (scope !== "var") return scope !== "count" && scope !== "path";
      const { parent, call } = this.caller ?? {};
      return isObject(call) && parent?.mayBeUnknown(objectAt(call.expressions)[name], call) === true;
    });
  }

  private child(name: string): ModuleConfig {
    return getOrCreate(this.children, name, () => {
      const call = objectAt(objectAt(this.module.module_calls)[name]);
      return new ModuleConfig(objectAt(call.module), { parent: this, call });
    });
  }
}
