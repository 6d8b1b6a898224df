import type { InputFiles } from "../api/input-files";
import type { OwnRules } from "../api/own-rules";
import type { Profile } from "../config/config";
import type { OutputFiles } from "./output-files";

/** Every command works with these. */
export interface Invocation extends OwnRules {
  readonly now: Date;
  readonly colour: () => boolean;
  readonly files: InputFiles;
  readonly out: OutputFiles;
  readonly rulesFile: string | undefined;
}

export interface ConfigFlags {
  readonly config: readonly string[];
  readonly profile: Profile;
}

export const EXIT = { passed: 0, blocked: 1, couldNotCheck: 2 } as const;
