import { unquote, type Key } from "./syntax";

const STEP = /([\p{ID_Continue}-]+)\.([\p{ID_Continue}-]+)(?:\[(?:("(?:[^"\\]|\\.)*")|(\d+))\])?(?:\.|$)/guy;

export interface Step {
  /** Holds the type and labels of its block. */
  readonly header: readonly string[];
  /** This comes from `for_each` or `count`. */
  readonly key: Key | undefined;
}

/** The module calls, and last the resource, of an address such as `module.site["a"].google_x.this[0]`. */
export function stepsOf(address: string): Step[] {
  return [...address.matchAll(STEP)].map(([, type = "", name = "", text, index]) => ({
    header: type === "module" ? [type, name] : ["resource", type, name],
    key: text ? unquote(text) : index ? Number(index) : undefined,
  }));
}
