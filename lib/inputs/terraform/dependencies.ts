import { getOrCreate, groupBy, listAt, objectAt, textAt, type Props } from "../../util/objects";
import { MODULE_STEP, type ModuleConfig } from "./config";
import { SHARED_ATTRIBUTES } from "./values";

/** A reference's first two names, then its index if it has one, then the rest. */
const REFERENCE = /^([\w-]+)\.([\w-]+)(\[(?:"(?:[^"\\]|\\.)*"|\d+)\])?(.*)$/s;

/** A plan does not show what a local value is made of, so it may hide any cluster. */
const HIDDEN = "local";

const within = (module: string, address: string): string => (module ? `${module}.${address}` : address);
const stepsOf = (module: string): string[] =>
  [...module.matchAll(MODULE_STEP)].map(([step]) => step.replace(/\.$/, ""));
const withoutIndex = (address: string): string => address.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]$/, "");

/** Follows a plan's `references` to the clusters that an argument is made from, through variables and outputs. */
export class Dependencies {
  private instances: Map<string, string[]> | undefined;
  private readonly found = new Map<string, readonly string[]>();

  constructor(
    private readonly root: ModuleConfig,
    private readonly changes: readonly Props[],
  ) {}

  /** Gives the addresses that these arguments of a resource may be made from, or none where that cannot be told. */
  of({ module_address, type, name }: Props, keys: readonly string[]): string[] {
    const module = textAt(module_address) ?? "";
    const config = this.root.at(module).resource(`${textAt(type)}.${textAt(name)}`) ?? {};
    const addresses = keys.flatMap((key) => this.inExpression(objectAt(config.expressions)[key], module, config));
    return addresses.includes(HIDDEN) ? [] : addresses;
  }

  /** `owner` is the resource or module call that has the expression. */
  private inExpression(expression: unknown, module: string, owner: Props): string[] {
    const references = listAt(objectAt(expression).references).map(String);
    // A plan lists each reference once more for each of its shorter forms, right after it.
    const written = references.filter((one, index) => {
      const before = references[index - 1] ?? "";
      return !before.startsWith(`${one}.`) && !before.startsWith(`${one}[`);
    });
    return [...new Set(written.flatMap((reference) => this.behind(reference, module, owner)))];
  }

  private behind(reference: string, module: string, owner: Props): readonly string[] {
    const [, scope = "", name = "", index = "", rest = ""] = REFERENCE.exec(reference) ?? [];
    if (scope === "local") return [HIDDEN];
    if (scope === "each") return name === "key" ? [] : this.inExpression(owner.for_each_expression, module, {});
    const address = within(module, `${scope}.${name}${index}`);
    if (scope === "var") return this.once(address, () => this.inVariable(name, module));
    if (scope === "module")
      return this.once(address + rest, () => this.inOutput(address, /^\.([\w-]+)/.exec(rest)?.[1]));
    return SHARED_ATTRIBUTES.test(rest) ? [] : this.instancesOf(address);
  }

  private inVariable(name: string, module: string): string[] {
    const { call } = this.root.at(module).caller ?? {};
    const parent = stepsOf(module).slice(0, -1).join(".");
    return call ? this.inExpression(objectAt(call.expressions)[name], parent, call) : [];
  }

  private inOutput(call: string, output: string | undefined): string[] {
    // A module that only passes a value on holds no cluster, and so has no instance that is known here.
    const instances = this.instancesOf(call);
    return (instances.length > 0 ? instances : [call]).flatMap((module) =>
      this.root
        .at(module)
        .outputs(output)
        .flatMap((expression) => this.inExpression(expression, module, {})),
    );
  }

  /** Without an index, an address stands for every instance of its `count` or `for_each`. */
  private instancesOf(address: string): readonly string[] {
    if (!this.instances) {
      const addresses = this.changes.flatMap(({ address, module_address }) => [
        String(address),
        ...stepsOf(textAt(module_address) ?? "").map((_, last, steps) => steps.slice(0, last + 1).join(".")),
      ]);
      this.instances = groupBy(new Set(addresses), withoutIndex);
    }
    return address === withoutIndex(address) ? (this.instances.get(address) ?? []) : [address];
  }

  /** Remembers each answer, which also ends a cycle between a module's outputs and its variables. */
  private once(key: string, find: () => string[]): readonly string[] {
    return getOrCreate(this.found, key, () => {
      this.found.set(key, []);
      return find();
    });
  }
}
