import { LEVELS } from "../../lib/config/config";
import { optionSchemas } from "../../lib/config/setup";
import { runsInPulumi, type Rule } from "../../lib/rule/rule";
import type { Props } from "../../lib/util/objects";

const level = { $ref: "#/definitions/level" };

/** The JSON Schema of a whole config file, for editors. */
export function configSchema(rules: readonly Rule[]): Props {
  const entry = (description: string, options: Props, needsLevel = false): Props => {
    const properties = { enforcementLevel: level, ...options };
    const required = needsLevel ? ["enforcementLevel"] : undefined;
    return { description, anyOf: [level, { type: "object", properties, required, additionalProperties: false }] };
  };
  const entries = rules.map((rule) => {
    const options = { ...optionSchemas(rule), waivers: { $ref: "#/definitions/waivers" } };
    return [rule.id, entry(rule.summary, options, !runsInPulumi(rule))];
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "gkeonprem-policy config",
    type: "object",
    properties: {
      all: entry("The level of every rule that has none of its own here.", {}),
      ...(Object.fromEntries(entries) as Props),
    },
    additionalProperties: false,
    definitions: { level: { enum: [...LEVELS, "remediate"] }, waivers: rules[0] && optionSchemas(rules[0]).waivers },
  };
}
