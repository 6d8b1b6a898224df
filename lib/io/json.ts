import { printable } from "../util/printable";
import { InputError } from "./input-error";

export const MAX_NESTING = 256;

const QUOTE = 34;
const BACKSLASH = 92;
const OPEN_LIST = 91;
const CLOSE_LIST = 93;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;

/** The text starts as JSON, and ends inside it. */
export class CutOff extends InputError {}

export function parseJson(text: string): unknown {
  if (!/\S/.test(text)) throw new InputError("is empty");
  const unclosed = scanNesting(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (unclosed && /^\s*[{[]/.test(text)) throw new CutOff("is cut off: its JSON ends too early");
    // The parser's own message quotes the text around the fault, which may hold a secret.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` (line ${text.slice(0, Number(position)).split("\n").length})` : "";
    throw new InputError(`is not valid JSON${where}`);
  }
}

/** Refuses deep nesting before the parser spends memory on it, and tells whether a bracket or string is left open. */
function scanNesting(text: string): boolean {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code === QUOTE) {
      while (++at < text.length && (code = text.charCodeAt(at)) !== QUOTE) if (code === BACKSLASH) at++;
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++depth > MAX_NESTING) throw new InputError(`is nested deeper than the limit of ${MAX_NESTING} levels`);
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
      depth--;
    }
  }
  return depth > 0;
}

/** JSON.stringify leaves some characters raw that a terminal acts on. Their escapes are valid JSON too. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, printable)}\n`;
}
