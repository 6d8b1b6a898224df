import type { Rule } from "../rule/rule";
import type { Props } from "../util/objects";
import { ENVIRONMENTS, LEVELS, type OrdinaryPolicies } from "./config";
import { optionSchemas } from "./configured-rule";

const level = { $ref: "#/definitions/level" };

const ordinary = { anyOf: [level, { type: "object" }] };

/** Gives the JSON Schema of a whole config file, for editors. */
export function configSchema(rules: readonly Rule[], policies: OrdinaryPolicies = []): Props {
  const entry = (description: string, options: Props): Props => {
    const properties = { enforcementLevel: level, ...options };
    return { description, anyOf: [level, { type: "object", properties, additionalProperties: false }] };
  };
  const entries = rules.map((rule) => {
    const options = { ...optionSchemas(rule), waivers: { $ref: "#/definitions/waivers" } };
    return [rule.id, entry(rule.summary, options)];
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "gkeonprem-policy config",
    type: "object",
    properties: {
      all: entry("The level of every rule that has none of its own here.", {}),
      [ENVIRONMENTS]: {
        description: "The Pulumi ESC environments that the config draws on.",
        type: "array",
        items: { type: "string" },
      },
      ...(Object.fromEntries(entries) as Props),
      ...Object.fromEntries(policies === "any" ? [] : policies.map((name) => [name, ordinary])),
    },
    additionalProperties: policies === "any" && ordinary,
    definitions: { level: { enum: [...LEVELS, "remediate"] }, waivers: rules[0] && optionSchemas(rules[0]).waivers },
  };
}
