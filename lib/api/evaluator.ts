import immutableFields from "../../policies/changes/immutable-fields";
import upgradePath from "../../policies/changes/upgrade-path";
import knownIssues from "../../policies/versions/known-issues";
import versionSkew from "../../policies/versions/version-skew";
import { Evaluator } from "../engine/evaluator";
import type { ResolvedConfig } from "../engine/rule-set";
import { trust } from "../rule/validate";
import knownFailures from "../../policies/versions/known-failures";

/** Fixes and routes cannot do without these rules, so ours answer where an organization's list has none of the id. */
const FALLBACKS = [immutableFields, upgradePath, versionSkew, knownIssues, knownFailures].map(trust);

export function evaluatorFor(config: ResolvedConfig, now: Date): Evaluator {
  return new Evaluator(config, now, FALLBACKS);
}
