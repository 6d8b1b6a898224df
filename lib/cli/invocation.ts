import type { Rule } from "../rule/rule";
import { Files } from "./files";
import type { Io } from "./io";

/** What every command works with. */
export interface Invocation {
  readonly io: Io;
  readonly files: Files;
  readonly rules: readonly Rule[];
}

export const EXIT = { passed: 0, blocked: 1, couldNotCheck: 2 } as const;
