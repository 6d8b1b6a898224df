import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A fault in what the user gave, with a message that is complete without a stack trace. */
export class InputError extends Error {}

/** Just under the longest string that Node can hold. */
export const MAX_BYTES = 500 * 1024 * 1024;
export const MAX_NESTING = 256;

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_BYTES) throw new InputError(`is larger than the limit of ${MAX_BYTES / 1024 / 1024} MiB`);
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
};

export function fileError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  return new InputError(FILE_FAULTS[code ?? ""] ?? message);
}

export function readBytes(path: string): Buffer {
  try {
    refuseIfTooLarge(statSync(path).size);
    return readFileSync(path);
  } catch (error) {
    throw fileError(error);
  }
}

/** UTF-8, or the encoding that a byte order mark names. */
export function decodeText(bytes: Buffer): string {
  return legacyHookDecode(bytes, "utf-8");
}

export function parseJson(text: string): unknown {
  if (!/\S/.test(text)) throw new InputError("is empty");
  const unclosed = scanNesting(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (unclosed && /^\s*[{[]/.test(text)) throw new InputError("is cut off: its JSON ends too early");
    // The parser's own message quotes the text around the fault, which may hold a secret.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` (line ${text.slice(0, Number(position)).split("\n").length})` : "";
    throw new InputError(`is not valid JSON${where}`);
  }
}

/** Refuses deep nesting before the parser spends memory on it, and tells whether a bracket or string is left open. */
function scanNesting(text: string): boolean {
  const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 91, 93, 123, 125];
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
