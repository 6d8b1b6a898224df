import type {
  Policies,
  PolicyPackArgs,
  PolicyResource,
  ResourceValidation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidation,
  StackValidationPolicy,
} from "@pulumi/policy";
import type { Rule } from "../rule/rule";
import { RuleSet } from "../engine/rule-set";
import { withholdProps, type FastPath } from "./fast-path";
import { buildPolicies } from "./policies";
import { installedSdk } from "./sdk";
import { watchEngine } from "./watch-engine";

export interface PackOptions extends Omit<PolicyPackArgs, "policies"> {
  /** Holds the whole list, as `--rules` takes it. */
  readonly rules: readonly Rule[];
  /** Holds ordinary Pulumi policies, which run after the rules. */
  readonly policies?: Policies;
}

type AnyPolicy = ResourceValidationPolicy & Partial<StackValidationPolicy>;

/** Starts a policy pack's server. Call it once, from the pack's entry point. */
export function startPack(name: string, { rules, policies = [], ...args }: PackOptions): void {
  const ruleSet = new RuleSet(rules);
  const taken = policies.find((policy) => ruleSet.all.some(({ id }) => id === policy.name));
  if (taken) throw new Error(`The policy ${taken.name} has the name of a rule.`);
  const ordinary: readonly AnyPolicy[] = policies;
  const sdk = installedSdk();
  const watched = watchEngine(sdk);
  const fast = withholdProps(sdk, {
    resource: ordinary.some((policy) => policy.validateResource ?? policy.remediateResource),
    stack: ordinary.some((policy) => policy.validateStack),
  });
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- importing this module must not load the SDK
  const { PolicyPack } = require("@pulumi/policy") as typeof import("@pulumi/policy");
  new PolicyPack(name, {
    ...args,
    policies: [
      ...buildPolicies(ruleSet, ruleSet.all, watched),
      ...ordinary.map((policy) => (fast ? withProps(policy, fast) : policy)),
    ],
  });
}

/** Gives the policy with the props back that the fast path took out of its requests. */
function withProps(policy: AnyPolicy, { inputs, outputs }: FastPath): AnyPolicy {
  const { validateResource, validateStack } = policy;
  // The SDK reads a type to filter by from the function itself.
  const onResource = (validate: ResourceValidation): ResourceValidation =>
    Object.assign<ResourceValidation, ResourceValidation>(
      (args, report) => validate(restore(args, inputs), report),
      validate,
    );
  const onStack = (validate: StackValidation): StackValidation =>
    Object.assign<StackValidation, StackValidation>((args, report) => {
      for (const resource of args.resources) restore(resource, outputs);
      return validate.call(policy, args, report);
    }, validate);
  return {
    ...policy,
    ...(validateResource && {
      validateResource: Array.isArray(validateResource)
        ? validateResource.map(onResource)
        : onResource(validateResource),
    }),
    ...(validateStack && { validateStack: onStack(validateStack) }),
  };
}

function restore<T extends ResourceValidationArgs | PolicyResource>(resource: T, store: FastPath["inputs"]): T {
  const withheld = store.get(resource.urn)?.();
  if (!withheld) throw new Error(`The props of ${resource.urn} were lost.`);
  const asType = (type: Parameters<T["isType"]>[0]): unknown => (resource.isType(type) ? withheld.props : undefined);
  return Object.assign(resource, withheld, { asType });
}
