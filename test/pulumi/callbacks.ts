import type { ResourceValidationPolicy, StackValidationPolicy } from "@pulumi/policy";
import { rules, type Resource, type Rule } from "../../lib";
import { toPolicies } from "../../lib/pulumi";

export type Violation = { rule: string; urn: string; message: string; enforcementLevel?: string };

/** Calls a pack's policies as the SDK does, but leaves the order of the calls to the test. */
export function startPack(config: Record<string, object> = {}, packRules: readonly Rule[] = rules) {
  const violations: Violation[] = [];
  const policies = toPolicies(packRules).filter(({ enforcementLevel }) => enforcementLevel !== "disabled");
  const reporter = (rule: string) => (violation: object) => void violations.push({ rule, ...violation } as Violation);
  const argsOf = ({ id, type, name, props }: Resource) => ({ urn: id, type, name, props: structuredClone(props) });

  return {
    violations,
    /** One arrival's callbacks, to be called in this order. */
    callbacks: (resource: Resource) =>
      policies.map((policy) => () => {
        const validate = (policy as ResourceValidationPolicy).validateResource as (...args: unknown[]) => void;
        validate({ ...argsOf(resource), getConfig: () => ({ ...config[policy.name] }) }, reporter(policy.name));
      }),
    arrive(resource: Resource) {
      for (const call of this.callbacks(resource)) call();
    },
    finish(resources: readonly Resource[]) {
      for (const policy of policies) {
        const validate = (policy as StackValidationPolicy).validateStack as ((...args: unknown[]) => void) | undefined;
        validate?.(
          { resources: resources.map(argsOf), getConfig: () => ({ ...config[policy.name] }) },
          reporter(policy.name),
        );
      }
    },
  };
}
