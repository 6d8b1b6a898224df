import { Parser, type Node } from "web-tree-sitter";
import type { Location } from "../../../rule/finding";
import { positionsIn } from "../../../util/positions";

export type Key = string | number;

/** This is as much of an expression as can be told without evaluating it. */
export type Expression = { readonly at: Location } & (
  | { readonly kind: "literal"; readonly value: Key | boolean | null }
  | { readonly kind: "tuple" | "object"; readonly items: ReadonlyMap<string, Item> }
  | { readonly kind: "reference"; readonly start: string | Expression; readonly steps: readonly (Key | Expression)[] }
  | { readonly kind: "other" }
);

type Item = Expression & { readonly keyAt?: Location };

export interface Body {
  readonly attributes: ReadonlyMap<string, { readonly at: Location; readonly value: Expression }>;
  readonly blocks: readonly Block[];
}

export interface Block extends Body {
  readonly at: Location;
  readonly type: string;
  readonly labels: readonly string[];
}

/** A parser gives undefined for a text with a syntax error. */
export type Parse = (file: string, text: string) => Body | undefined;

let loaded: Promise<Parser> | undefined;

/** This takes 0.15 s the first time. */
export async function loadParser(): Promise<Parse> {
  const parser = await (loaded ??= newParser());
  return (file, text) => {
    const tree = parser.parse(text);
    try {
      return !tree || tree.rootNode.hasError ? undefined : new Reader(file, text).body(tree.rootNode);
    } finally {
      tree?.delete();
    }
  };
}

async function newParser(): Promise<Parser> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { Language, Parser } = require("web-tree-sitter") as typeof import("web-tree-sitter");
  await Parser.init();
  const grammar = require.resolve("@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-terraform.wasm");
  return new Parser().setLanguage(await Language.load(grammar));
}

const ESCAPE = /\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|\\.|\$\$\{|%%\{/g;
const CONTROLS: Record<string, string> = { "\\n": "\n", "\\r": "\r", "\\t": "\t" };

/** Gives the text of a quoted string, in source or in an address. */
export function unquote(quoted: string): string {
  return quoted
    .slice(1, -1)
    .replace(ESCAPE, (whole, code?: string) =>
      code ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (CONTROLS[whole] ?? whole.slice(1)),
    );
}

/** Gives the parts of a node, without comments, brackets and quotes. */
function partsOf(node: Node | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => !/^comment$|_(?:start|end)$/.test(type)) ?? [];
}

/** Copies a syntax tree out of WebAssembly's memory, which no garbage collector frees. */
class Reader {
  private readonly at: (node: Node) => Location;

  constructor(file: string, text: string) {
    const positionOf = positionsIn(text);
    this.at = ({ startIndex }) => ({ file, ...positionOf(startIndex) });
  }

  body(owner: Node): Body {
    const parts = partsOf(partsOf(owner).find(({ type }) => type === "body"));
    const attributes = parts.flatMap((part) => {
      const [name, value] = part.type === "attribute" ? partsOf(part) : [];
      return name && value ? [[name.text, { at: this.at(part), value: this.expression(value) }] as const] : [];
    });
    const blocks = parts.filter(({ type }) => type === "block").map((part) => this.block(part));
    return { attributes: new Map(attributes), blocks };
  }

  private block(node: Node): Block {
    const [type = "", ...labels] = partsOf(node)
      .filter((part) => part.type !== "body")
      .map((part) => (part.type === "string_lit" ? unquote(part.text) : part.text));
    return { at: this.at(node), type, labels, ...this.body(node) };
  }

  private expression(node: Node): Expression {
    const at = this.at(node);
    const parts = partsOf(node);
    const [first, ...rest] = parts;
    switch (node.type) {
      case "string_lit":
        return { at, kind: "literal", value: unquote(node.text) };
      case "numeric_lit":
      case "operation":
        return Number.isNaN(Number(node.text)) ? { at, kind: "other" } : { at, kind: "literal", value: +node.text };
      case "bool_lit":
        return { at, kind: "literal", value: node.text === "true" };
      case "null_lit":
        return { at, kind: "literal", value: null };
      case "tuple":
        return { at, kind: "tuple", items: new Map(parts.map((item, index) => [`${index}`, this.expression(item)])) };
      case "object":
        return { at, kind: "object", items: new Map(parts.flatMap((part) => this.entry(part))) };
      case "expression": {
        if (!first || (rest.length === 0 && first.type !== "variable_expr")) break;
        const start = first.type === "variable_expr" ? first.text : this.expression(first);
        return { at, kind: "reference", start, steps: rest.map((step) => this.step(step)) };
      }
      // `"${var.x}"` is `var.x`.
      case "template_expr":
      case "quoted_template":
        if (!/^"\$\{[^]*\}"$/.test(node.text)) return { at, kind: "other" };
        break;
      case "template_interpolation":
      case "literal_value":
      case "collection_value":
      case "new_index":
        break;
      default:
        return { at, kind: "other" };
    }
    return first && rest.length === 0 ? this.expression(first) : { at, kind: "other" };
  }

  /** Gives nothing where the key is computed. */
  private entry(node: Node): [string, Item][] {
    const [key, value] = partsOf(node);
    if (!key || !value) return [];
    const [name, item] = [this.expression(key), { ...this.expression(value), keyAt: this.at(key) }];
    if (name.kind === "literal") return [[String(name.value), item]];
    return name.kind === "reference" && name.start === key.text ? [[key.text, item]] : [];
  }

  private step(node: Node): Key | Expression {
    const [inner = node] = partsOf(node);
    if (node.type === "get_attr") return inner.text;
    return inner.type === "legacy_index" ? Number(inner.text.slice(1)) : this.expression(inner);
  }
}
