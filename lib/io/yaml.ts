import type { Document, Pair, YAMLMap } from "yaml";
import { getOrCreate, objectAt } from "../util/objects";
import { positionsIn, type Position } from "../util/positions";
import { InputError } from "./input-error";
import { MAX_NESTING } from "./json";

/** The parser takes about a second for each mebibyte. */
export const MAX_YAML_BYTES = 32 * 1024 * 1024;
const MOST_ALIASED_VALUES = 100_000;

const FAULTS: Record<string, string> = {
  BAD_INDENT: "wrong indentation",
  BLOCK_AS_IMPLICIT_KEY: "wrong indentation, or a colon in an unquoted value",
  MULTILINE_IMPLICIT_KEY: "wrong indentation, or a key without its colon",
  MISSING_CHAR: "wrong indentation, or a quote or bracket that is left open here or above",
  TAB_AS_INDENT: "a tab as indentation",
};

/** The library is loaded on first use, since it is slow to load and most runs read no YAML. */
function library(): typeof import("yaml") {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require("yaml") as typeof import("yaml");
}

/** YAML ends a line at a lone carriage return too, and lets any document start with a byte order mark. The library does not. */
function normalized(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n").replace(/^\ufeff/gm, "");
}

function parse(text: string): Document.Parsed[] {
  // Repeated keys are found below, since the parser's own search is quadratic.
  return library().parseAllDocuments(text, {
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "silent",
  });
}

/**
 * Gives the plain value of each document. A number or flag that would lose its spelling, such as `1.30`, stays text, and so
 * does an unquoted `{{ placeholder }}`. An error names a line and never quotes one, since it may hold a password.
 */
export function parseYaml(given: string): unknown[] {
  if (given.length > MAX_YAML_BYTES)
    throw new InputError(`is larger than the limit of ${MAX_YAML_BYTES / 2 ** 20} MiB for YAML`);
  const { isAlias, isMap, isScalar, isSeq } = library();
  const text = normalized(given);
  const lineOf = (offset = 0): number => positionsIn(text)(offset).line;
  let budget = MOST_ALIASED_VALUES;

  return parse(text).map(({ errors: [error], contents }) => {
    if (error) {
      const line = lineOf(error.pos[0]);
      const cause = text.split("\n", line).at(-1)?.includes("\u00a0") ? "a no-break space" : FAULTS[error.code];
      throw new InputError(`is not valid YAML (line ${line}${cause ? `: ${cause}` : ""})`);
    }
    const anchors = new Map<string, unknown>();
    const plain = (node: unknown, depth: number, isCopy: boolean): unknown => {
      if (depth > MAX_NESTING) throw new InputError(`is nested deeper than the limit of ${MAX_NESTING} levels`);
      if (isCopy && --budget < 0)
        throw new InputError(`has aliases that stand for more than ${MOST_ALIASED_VALUES} values`);
      if (isAlias(node)) {
        if (!anchors.has(node.source))
          throw new InputError(`has an alias without an anchor (line ${lineOf(node.range?.[0])})`);
        return plain(anchors.get(node.source), depth + 1, true);
      }
      if (!isScalar(node) && !isSeq(node) && !isMap(node)) return null;
      if (node.anchor && !isCopy) anchors.set(node.anchor, node);
      if (isScalar(node))
        return (typeof node.value === "number" || typeof node.value === "boolean") && String(node.value) !== node.source
          ? node.source
          : node.value;
      if (isSeq(node)) return node.items.map((item) => plain(item, depth + 1, isCopy));
      if (isBraces(node)) return text.slice(node.range?.[0], node.range?.[1]);

      const entries = new Map<string, unknown>();
      for (const { key, value } of node.items) {
        const name = String(isScalar(key) ? key.source : plain(key, depth + 1, isCopy));
        if (entries.has(name))
          throw new InputError(
            `has a duplicate key (line ${lineOf(isScalar(key) ? key.range?.[0] : node.range?.[0])})`,
          );
        entries.set(name, plain(value, depth + 1, isCopy));
      }
      if (!entries.has("<<")) return Object.fromEntries(entries);
      const inherited = [entries.get("<<")]
        .flat()
        .reverse()
        .flatMap((one) => Object.entries(objectAt(one)));
      entries.delete("<<");
      return Object.fromEntries([...inherited, ...entries]);
    };
    return plain(contents, 0, false);
  });
}

/** `{NAME}` and `{{ name }}` parse as mappings without a value. */
function isBraces({ flow, items }: YAMLMap): boolean {
  return flow === true && items.length === 1 && items[0]?.value === null;
}

/** Finds where values stand in a YAML or JSON text. A missing one is placed at its nearest ancestor. */
export function yamlLocator(given: string): (document: number, keys: readonly (string | number)[]) => Position {
  const { isAlias, isMap, isScalar, isSeq, visit } = library();
  const text = normalized(given);
  const documents = parse(text);
  const positionOf = positionsIn(text);

  // The library's own search for an anchor or a key starts anew each time, which is quadratic.
  const targets = new Map<unknown, unknown>();
  for (const document of text.includes("*") ? documents : []) {
    const anchors = new Map<string, unknown>();
    visit(document, {
      Alias: (_, alias) => void targets.set(alias, anchors.get(alias.source)),
      Value: (_, node) => void (node.anchor && anchors.set(node.anchor, node)),
    });
  }
  const keyed = new Map<unknown, Map<unknown, Pair>>();
  const pairsOf = (node: unknown): Map<unknown, Pair> =>
    getOrCreate(keyed, node, () => {
      // Terraform's JSON may write a block as a list of objects.
      const pairs = (isSeq(node) ? node.items : [node]).flatMap((one) => (isMap(one) ? one.items : []));
      return new Map(pairs.map((pair) => [isScalar(pair.key) && pair.key.source, pair]));
    });

  return (index, keys) => {
    let node: unknown = documents[index]?.contents;
    let offset = documents[index]?.contents?.range[0] ?? 0;
    for (const key of keys) {
      node = targets.get(node) ?? node;
      const pair = typeof key === "string" ? pairsOf(node).get(key) : undefined;
      node = isSeq(node) && typeof key === "number" ? node.items[key] : pair?.value;
      // A block's own start is that of its first child, so its key stands for it.
      const shown = isScalar(node) && node.value !== null ? node : (pair?.key ?? node);
      if (!isScalar(shown) && !isMap(shown) && !isSeq(shown) && !isAlias(shown)) break;
      offset = shown.range?.[0] ?? offset;
    }
    return positionOf(offset);
  };
}
