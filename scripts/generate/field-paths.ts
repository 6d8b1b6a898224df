import { fieldTable, type FieldNode } from "../../lib/google/field-table";
import { resourceTypes, tableOf } from "../../lib/model/resource-types";
import { getOrCreate } from "../../lib/util/objects";
import { compareText } from "../../lib/util/words";

function valuesOf({ type: { kind, words } }: FieldNode): string[] {
  if (words) return Object.keys(words).map((word) => JSON.stringify(word));
  return kind === "flag" ? ["boolean"] : kind === "integer" ? ["number"] : kind === "text" ? ["string"] : [];
}

/** Gives the types by which the compiler checks every path and value in a condition. */
export function fieldPaths(): string {
  const types = new Map<string, Set<string>>();
  const trees = [
    ...resourceTypes.map(tableOf).flatMap(({ api, file }) => [["", api] as const, ["", file] as const]),
    ["header.", fieldTable("header").file] as const,
    ["companions[].", fieldTable("companion").file] as const,
  ];
  for (const [start, { byPath }] of trees)
    for (const [path, node] of byPath) {
      const values = getOrCreate(types, start + path, () => new Set<string>());
      for (const value of valuesOf(node)) values.add(value);
    }
  const lines = [...types]
    .sort(([a], [b]) => compareText(a, b))
    .map(
      ([path, values]) =>
        `  ${JSON.stringify(path)}: ${values.has("string") ? "string" : [...values].join(" | ") || "never"};`,
    );
  return `// \`npm run generate\` writes this from the field table.\n\nexport interface Values {\n${lines.join("\n")}\n}\n`;
}
