import { about, InputError } from "../io/input-error";

/** This file looks like an input, and could not be read. */
export interface UnreadFile {
  readonly file: string;
  readonly cause: string;
}

export type Attempt = <T>(file: string, step: () => T) => T[];

/** Runs a step on a file. With a list, bad input is added to that list; without one it stops the run. */
export function attemptOn<T>(file: string, step: () => T, unread: UnreadFile[] | undefined): T[] {
  try {
    return [unread ? step() : about(file, step)];
  } catch (error) {
    if (!unread || !(error instanceof InputError)) throw error;
    unread.push({ file, cause: error.message });
    return [];
  }
}

/** Makes the error of a run that cannot go on without these files. */
export function unreadError(unread: readonly UnreadFile[], notes: readonly string[] = []): InputError {
  const causes = unread.map(({ file, cause }) => `${file}: ${cause}`);
  const reason = causes.length > 1 ? `${causes.join(". ")}. Mend these, or pass over them with --exclude` : causes[0];
  return new InputError(causes.length + notes.length > 1 ? [`${reason}.`, ...notes].join(" ") : reason);
}
