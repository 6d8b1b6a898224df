import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { lstatSync, readFileSync, statSync } from "node:fs";
import { InputError } from "./input-error";

/** This is just under the longest string that Node can hold. */
export const MAX_BYTES = 500 * 1024 * 1024;

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_BYTES) throw new InputError(`is larger than the limit of ${MAX_BYTES / 1024 / 1024} MiB`);
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
  ENOSPC: "no space is left on the disk",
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
    throw isDanglingLink(path) ? new InputError("is a link that leads nowhere") : fileError(error);
  }
}

/** Decodes UTF-8, or the encoding that a byte order mark names. */
export function decodeText(bytes: Buffer): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** Reads a file that a run can do without. A pipe is not opened, since that could wait for ever. */
export function textOrNothing(path: string, mostBytes = MAX_BYTES): string {
  try {
    return isFile(path) && statSync(path).size <= mostBytes ? decodeText(readBytes(path)) : "";
  } catch {
    return "";
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() === true;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isDanglingLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink() && statOf(path) === undefined;
  } catch {
    return false;
  }
}
