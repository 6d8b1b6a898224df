import type { Policies } from "@pulumi/policy";
import type { Rule } from "../rule/rule";
import { buildPolicies } from "./policies";

/**
 * One Pulumi policy for each rule, for a `PolicyPack` of your own. Give all rules in one call, since they share what
 * they have seen. Rules about changes are left out: Pulumi gives a policy no previous state.
 */
export function toPolicies(rules: readonly Rule[]): Policies {
  return buildPolicies(rules);
}
