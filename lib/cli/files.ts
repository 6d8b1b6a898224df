import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { Input } from "../inputs/input";
import { readInput } from "../inputs/read-input";
import { fileError, InputError, readBytes, refuseIfTooLarge } from "../io/json";

/** In place of a path: standard input, or standard output. */
export const STDIO = "-";

/** Runs a step on a file, and names the file in its error. */
export function about<T>(file: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

export function displayName(path: string): string {
  return path === STDIO ? "stdin" : path;
}

export async function readFile(path: string): Promise<Buffer> {
  if (path !== STDIO) return about(path, () => readBytes(path));
  if (process.stdin.readableEnded) throw new InputError("stdin: can be read only once; give a file for the other -");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    about(displayName(path), () => refuseIfTooLarge((size += chunk.length)));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Several files as one fleet. */
export async function readInputs(paths: readonly string[]): Promise<Input> {
  const inputs: Input[] = [];
  for (const path of paths.filter((one, index) => paths.lastIndexOf(one) === index)) {
    const [file, bytes] = [displayName(path), await readFile(path)];
    const { resources, notes } = about(file, () => readInput(bytes));
    inputs.push({
      resources: resources.map((resource) => ({ ...resource, file })),
      notes: notes.map((note) => `${file} ${note}.`),
    });
  }
  return { resources: inputs.flatMap(({ resources }) => resources), notes: inputs.flatMap(({ notes }) => notes) };
}

export function refuseToOverwrite(output: string | undefined, inputs: readonly (string | undefined)[]): void {
  const identity = (path: string | undefined): string | undefined => {
    try {
      return path === undefined || !statSync(path).isFile() ? undefined : realpathSync(path);
    } catch {
      return undefined;
    }
  };
  const target = identity(output);
  if (target !== undefined && inputs.some((input) => identity(input) === target)) {
    throw new InputError(`${output}: is also an input, and would be overwritten`);
  }
}

/** Writes to standard output, or replaces a file as a whole or not at all. */
export function writeOutput(path: string | undefined, text: string): void {
  if (path === undefined || path === STDIO) {
    process.stdout.write(text);
    return;
  }
  about(path, () => {
    try {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing && !existing.isFile()) writeFileSync(path, text);
      else replaceFile(existing ? realpathSync(path) : path, text, existing?.mode);
    } catch (error) {
      throw fileError(error);
    }
  });
}

function replaceFile(path: string, text: string, mode: number | undefined): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode });
    // The umask may have taken some of the permissions away.
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
