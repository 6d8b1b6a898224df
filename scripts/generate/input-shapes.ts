import { readFileSync } from "node:fs";
import { join } from "node:path";
import { resourceType } from "../../lib/model/resource-types";
import type { Props } from "../../lib/util/objects";
import { camelCase, compareText } from "../../lib/util/words";
import { ROOT } from "../tools";
import { sdkClasses, type Paths } from "./sdk-types";

const LEAVES: Record<string, string> = { "list(string)": "list", "map(string)": "map" };

function shapeOf(paths: Paths): Props {
  const root: Props = {};
  const blocks = new Map([["", root]]);
  for (const [path, type] of [...paths].sort(([a], [b]) => compareText(a, b))) {
    const dot = path.lastIndexOf(".");
    const [parent, block] = [blocks.get(path.slice(0, Math.max(dot, 0))), {}];
    if (type.includes("block")) blocks.set(path, block);
    const shape = type === "block" ? block : type === "list(block)" ? [block] : (LEAVES[type] ?? "value");
    if (parent) parent[path.slice(dot + 1)] = shape;
  }
  return root;
}

/** One line for each type keeps the files small, since every run loads them. */
function linesOf(entries: readonly (readonly [string, unknown])[]): string {
  return `{\n${entries.map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`).join(",\n")}\n}\n`;
}

/** The committed files that follow from the SDKs' types and the Terraform provider's schema, by path. */
export function schemaFiles(): Record<string, string> {
  const text = readFileSync(join(ROOT, "test/fixtures/generated/terraform/schema.json"), "utf8");
  const terraform = Object.entries(JSON.parse(text) as Record<string, Record<string, string>>).map(([type, facts]) => {
    const isInput = ([path, fact]: [string, string]): boolean =>
      /required|optional/.test(fact) && !/^(?:id|timeouts)\b/.test(path);
    return { type, inputs: Object.entries(facts).filter(isInput) };
  });
  return {
    "lib/model/input-shapes.json": linesOf([
      ...sdkClasses().flatMap((one) => (resourceType(one.token) ? [[one.token, shapeOf(one.inputs())] as const] : [])),
      ...terraform.map(({ type, inputs }) => {
        const paths = new Map(inputs.map(([path, fact]) => [camelCase(path), fact.split(" ")[0] ?? ""]));
        return [type, shapeOf(paths)] as const;
      }),
    ]),
    "lib/inputs/terraform/server-filled.json": linesOf(
      terraform.map(({ type, inputs }) => [
        type,
        inputs.flatMap(([path, fact]) => (/optional (?:computed|filled)/.test(fact) ? path : [])),
      ]),
    ),
  };
}
