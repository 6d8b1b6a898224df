import type { ResourceValidationPolicy, StackValidationPolicy } from "@pulumi/policy";
import { AnalyzerService } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import { AnalyzeRequest } from "@pulumi/pulumi/proto/analyzer_pb";
import { Struct, type JavaScriptValue } from "google-protobuf/google/protobuf/struct_pb";
import { rules, type Resource, type Rule } from "../../lib";
import { toPolicies } from "../../lib/pulumi";
import { exportOf } from "../cli/documents";

const { remediate } = AnalyzerService;

export type Violation = { rule: string; urn: string; message: string; enforcementLevel?: string };

/** Calls a pack's policies as the SDK does, but leaves the order of the calls to the test. */
export function startPack(config: Record<string, object> = {}, packRules: readonly Rule[] = rules) {
  const violations: Violation[] = [];
  const policies = toPolicies(packRules).filter(({ enforcementLevel }) => enforcementLevel !== "disabled");
  const reporter = (rule: string) => (violation: object) => void violations.push({ rule, ...violation } as Violation);
  const argsOf = (resource: Resource) => {
    const [{ urn, type, inputs, propertyDependencies = {} }] = exportOf([resource]).deployment.resources;
    const dependencies = Object.entries(propertyDependencies).map(([key, urns]) => [key, urns.map((urn) => ({ urn }))]);
    const { __defaults, ...props } = inputs as Record<string, JavaScriptValue>;
    // The CLI sends that key with the request for remediations, and with no other.
    const request = new AnalyzeRequest().setUrn(urn).setType(type);
    if (__defaults)
      remediate.requestDeserialize(
        Buffer.from(request.setProperties(Struct.fromJavaScript({ __defaults })).serializeBinary()),
      );
    return { urn, type, name: resource.name, props, propertyDependencies: Object.fromEntries(dependencies) };
  };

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
