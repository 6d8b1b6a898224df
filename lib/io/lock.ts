import { closeSync, openSync, rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { fileError } from "./files";
import { InputError } from "./input-error";

const ATTEMPTS = 100;
const PAUSE_MS = 50;

/** Does the work while no other run of the command does the same for this file. */
export async function whileLocked<T>(path: string, work: () => T): Promise<T> {
  const lock = `${path}.lock`;
  for (let attempt = 1; !take(lock); attempt++) {
    if (attempt === ATTEMPTS) throw new InputError(`another run is writing ${path}; if none is, delete ${lock}`);
    await setTimeout(PAUSE_MS);
  }
  try {
    return work();
  } finally {
    rmSync(lock, { force: true });
  }
}

function take(lock: string): boolean {
  try {
    closeSync(openSync(lock, "wx"));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw new InputError(`${lock}: ${fileError(error).message}`);
  }
}
