import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { rules as builtIn } from "../../policies";
import type { OrdinaryPolicies } from "../config/config";
import { RuleSet } from "../engine/rule-set";
import { fileError } from "../io/files";
import { about, InputError } from "../io/input-error";
import type { Rule } from "../rule/rule";
import { listAt, objectAt, type Props } from "../util/objects";
import { withoutCredentials } from "../util/printable";
import type { InputFiles } from "./input-files";

export interface OwnRules {
  readonly rules: RuleSet;
  readonly policies: OrdinaryPolicies;
}

const MOST_SECONDS_TO_LOAD = 15;

/** Gives the listed rules, or those that a module exports as `rules`, or else this pack's. */
export async function loadRules(files: InputFiles, source: readonly Rule[] | string = builtIn): Promise<OwnRules> {
  if (typeof source !== "string") return { rules: new RuleSet(source), policies: [] };
  let exported: Props;
  try {
    statSync(files.resolve(source));
    const module = await importInTime(files.resolve(source));
    exported = { ...objectAt(module.default), ...module };
  } catch (error) {
    throw new InputError(`${source}: ${withoutCredentials(fileError(error).message.split("\n")[0] ?? "")}`);
  }
  return about(source, () => {
    if (listAt(exported.rules).length === 0) throw new InputError("has no export `rules` that is a list of rules");
    const policies = Array.isArray(exported.policies)
      ? exported.policies.map((policy) => String(objectAt(policy).name))
      : "any";
    return { rules: new RuleSet(exported.rules as Rule[]), policies };
  });
}

/** Node exits with status 0 when a module waits for something that can never happen, so that is made an error. */
async function importInTime(path: string): Promise<Props> {
  let giveUp = (): void => undefined;
  const stalled = new Promise<never>((_, reject) => (giveUp = () => reject(new InputError("did not finish loading"))));
  const timer = setTimeout(giveUp, MOST_SECONDS_TO_LOAD * 1000).unref();
  process.once("beforeExit", giveUp);
  try {
    return await Promise.race([import(pathToFileURL(path).href) as Promise<Props>, stalled]);
  } finally {
    clearTimeout(timer);
    process.off("beforeExit", giveUp);
  }
}
