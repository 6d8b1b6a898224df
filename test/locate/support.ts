import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Location } from "../../lib/rule/finding";

/** A location as its file and the rest of its line, which says more in a test than two numbers. */
export function shown(root: string, location: Location | undefined): string | undefined {
  if (!location) return undefined;
  const lines = readFileSync(resolve(root, location.file), "utf8")
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/);
  return `${location.file}: ${lines[location.line - 1]?.slice(location.column - 1)}`;
}
