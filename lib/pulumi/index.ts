import type { Policies } from "@pulumi/policy";
import type { Rule } from "../rule/rule";
import { buildPolicies } from "./policies";

/**
 * One Pulumi policy for each rule, for a `PolicyPack` of your own. Give all rules in one call, since they share what
 * they have seen. `fleet` and `not-checked` are added where they are missing, and the rules about creation and
 * deletion are left out, since Pulumi tells a policy of neither.
 */
export function toPolicies(rules: readonly Rule[]): Policies {
  return buildPolicies(rules);
}
