import { about, InputError } from "../io/input-error";
import { groupBy } from "../util/objects";
import { list } from "../util/words";

/** This file looks like an input, and could not be read. */
export interface UnreadFile {
  readonly file: string;
  readonly cause: string;
}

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

/** Gives one sentence for each cause, with all the files that have it. */
export function sentencesOn(files: readonly UnreadFile[]): string[] {
  return [...groupBy(files, ({ cause }) => cause)].map(
    ([cause, some]) =>
      `${some.length > 1 ? "Each of " : ""}${list(
        some.map(({ file }) => file),
        Infinity,
      )} ${cause}.`,
  );
}

/** Makes the error of a run that cannot go on without these files. */
export function unreadError(unread: readonly UnreadFile[]): InputError {
  const causes = unread.map(({ file, cause }) => `${file}: ${cause}`);
  return new InputError(
    causes.length > 1 ? `${causes.join(". ")}. Mend these, or pass over them with --exclude.` : causes[0],
  );
}
