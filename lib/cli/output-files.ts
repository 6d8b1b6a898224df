import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { STDIO, type InputFiles } from "../api/input-files";
import type { RuleSet } from "../engine/rule-set";
import { isReadAsInput } from "../inputs/read-input";
import { isInventory } from "../inputs/signs";
import { fileError, textOrNothing } from "../io/files";
import { about, InputError } from "../io/input-error";
import { printable } from "../util/printable";
import type { Io } from "./io";

/** Writes the files and the streams of one run of the command. */
export class OutputFiles {
  constructor(
    private readonly io: Io,
    private readonly files: InputFiles,
  ) {}

  /** Refuses a path that is one of the named inputs. */
  refuseIfNamed(output: string | undefined, inputs: readonly (string | undefined)[]): void {
    const target = this.files.identity(output);
    if (target !== undefined && inputs.some((input) => this.files.identity(input) === target))
      throw new InputError(`${output}: is also an input, and would be overwritten`);
  }

  /** Refuses a file that any run would read, whether or not this one does. */
  refuseIfInput(output: string | undefined, rules: RuleSet, mayBeAnInventory = false): void {
    const target = this.files.identity(output);
    const text = target === undefined ? "" : textOrNothing(target);
    const kind = isInventory(text)
      ? !mayBeAnInventory && "an inventory"
      : isConfig(text, rules)
        ? "a config"
        : isReadAsInput(text) && "an input";
    if (kind) throw new InputError(`${output}: is ${kind}, and would be overwritten; name another file`);
  }

  /** Writes to a stream, or replaces a file as a whole or not at all. */
  write(path: string | undefined, text: string): void {
    const toStdout = path === undefined || path === STDIO;
    about(toStdout ? "stdout" : path, () => {
      try {
        const stream = toStdout ? this.io.stdout : this.io.streamAt?.(this.files.resolve(path));
        if (stream) stream(text);
        else replaceFile(this.files.resolve(path ?? ""), text);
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

function isConfig(text: string, rules: RuleSet): boolean {
  const [, firstKey] = /^\s*\{\s*"([\w-]+)"/.exec(text) ?? [];
  return firstKey === "all" || rules.all.some(({ id }) => id === firstKey);
}
