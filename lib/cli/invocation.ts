import { Files } from "./files";
import type { Io } from "./io";
import type { OwnRules } from "./own-rules";

/** What every command works with. */
export interface Invocation extends OwnRules {
  readonly io: Io;
  readonly files: Files;
  readonly rulesFile: string | undefined;
}

export const EXIT = { passed: 0, blocked: 1, couldNotCheck: 2 } as const;
