import { fileError } from "./files";
import { InputError } from "./input-error";

/** The lock of a run that was killed is taken over after this time, so a run waits for longer than that. */
const STALE_MS = 10_000;
const RETRIES = { retries: 300, factor: 1, minTimeout: 100 };

/** Does the work while no other run of the command does the same for this file. */
export async function whileLocked<T>(path: string, work: () => T): Promise<T> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs write no shared file
  const { lock } = require("proper-lockfile") as typeof import("proper-lockfile");
  // The library would turn this signal, which Node ignores, into an abort without a message.
  if (process.listenerCount("SIGXFSZ") < 2) process.on("SIGXFSZ", () => undefined);
  const options = { lockfilePath: `${path}.writing`, realpath: false, stale: STALE_MS };
  const release = await lock(path, options)
    .catch((error: NodeJS.ErrnoException) => {
      // The library would also wait where the folder is missing or read-only.
      if (error.code !== "ELOCKED") throw error;
      return lock(path, { ...options, retries: RETRIES });
    })
    .catch((error: NodeJS.ErrnoException) => {
      throw new InputError(
        `${path}: ${error.code === "ELOCKED" ? "another run is writing it" : fileError(error).message}`,
      );
    });
  try {
    return work();
  } finally {
    await release();
  }
}
