import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileError, readBytes, refuseIfTooLarge } from "../io/files";
import { about, InputError } from "../io/input-error";
import { printable } from "../util/printable";
import type { Io } from "./io";

/** In place of a path: standard input, or standard output. */
export const STDIO = "-";

export function displayName(path: string): string {
  return path === STDIO ? "stdin" : path;
}

/** The files that one run of the command reads and writes. */
export class Files {
  private hasReadStdin = false;

  constructor(private readonly io: Io) {}

  resolve(path: string): string {
    return resolve(this.io.cwd, path);
  }

  async read(path: string): Promise<Buffer> {
    if (path !== STDIO) return about(path, () => readBytes(this.resolve(path)));
    if (this.hasReadStdin) throw new InputError("stdin: can be read only once; give a file for the other -");
    this.hasReadStdin = true;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of this.io.stdin()) {
      about(displayName(path), () => refuseIfTooLarge((size += chunk.length)));
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  isFolder(path: string): boolean {
    return path !== STDIO && statSync(this.resolve(path), { throwIfNoEntry: false })?.isDirectory() === true;
  }

  /** The real path of a regular file. Undefined for anything else. */
  identity(path: string | undefined): string | undefined {
    try {
      return path === undefined || !statSync(this.resolve(path)).isFile()
        ? undefined
        : realpathSync(this.resolve(path));
    } catch {
      return undefined;
    }
  }

  refuseToOverwrite(output: string | undefined, inputs: readonly (string | undefined)[]): void {
    const target = this.identity(output);
    if (target !== undefined && inputs.some((input) => this.identity(input) === target)) {
      throw new InputError(`${output}: is also an input, and would be overwritten`);
    }
  }

  /** Writes to a stream, or replaces a file as a whole or not at all. */
  write(path: string | undefined, text: string): void {
    const toStdout = path === undefined || path === STDIO;
    about(toStdout ? "stdout" : path, () => {
      try {
        const stream = toStdout ? this.io.stdout : this.io.streamAt?.(this.resolve(path));
        if (stream) stream(text);
        else replaceFile(this.resolve(path ?? ""), text);
      } catch (error) {
        throw fileError(error);
      }
    });
  }

  remark(lines: readonly string[]): void {
    if (lines.length > 0) this.io.stderr(`${lines.map(printable).join("\n")}\n`);
  }
}

function replaceFile(given: string, text: string): void {
  const existing = statSync(given, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    writeFileSync(given, text);
    return;
  }
  const path = existing ? realpathSync(given) : given;
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode: existing?.mode });
    // The umask may have taken some of the permissions away.
    if (existing) chmodSync(draft, existing.mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
