import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { rules } from "../../policies";
import type { OrdinaryPolicies } from "../config/config";
import { fileError } from "../io/files";
import { about, InputError } from "../io/input-error";
import type { Rule } from "../rule/rule";
import { RuleSet } from "../run/rule-set";
import { listAt, objectAt, type Props } from "../util/objects";
import { withoutCredentials } from "../util/printable";
import { Files } from "./files";

export interface OwnRules {
  readonly rules: RuleSet;
  readonly policies: OrdinaryPolicies;
}

/** The rules of a module's export `rules`, or without one this pack's. */
export async function loadRules(files: Files, path: string | undefined): Promise<OwnRules> {
  if (path === undefined) return { rules: new RuleSet(rules), policies: [] };
  let exported: Props;
  try {
    statSync(files.resolve(path));
    const module = (await import(pathToFileURL(files.resolve(path)).href)) as Props;
    exported = { ...objectAt(module.default), ...module };
  } catch (error) {
    throw new InputError(`${path}: ${withoutCredentials(fileError(error).message.split("\n")[0] ?? "")}`);
  }
  return about(path, () => {
    if (listAt(exported.rules).length === 0) throw new InputError("has no export `rules` that is a list of rules");
    const policies = Array.isArray(exported.policies)
      ? exported.policies.map((policy) => String(objectAt(policy).name))
      : "any";
    return { rules: new RuleSet(exported.rules as Rule[]), policies };
  });
}
