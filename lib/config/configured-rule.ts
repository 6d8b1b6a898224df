import type { z } from "zod";
import { optionBehind, zod } from "../rule/options";
import type { Level, Rule } from "../rule/rule";
import { didYouMean } from "../util/nearest";
import { once, type Props } from "../util/objects";
import { quote } from "../util/printable";
import { waiverSchema, type Waiver } from "./waivers";

export interface OptionProblem {
  readonly option: string;
  readonly message: string;
  /** The name is no option of the rule, which therefore runs as if it were not there. */
  readonly ignored: boolean;
}

/** This is a rule with its level and its parsed options. */
export interface ConfiguredRule {
  readonly rule: Rule;
  readonly level: Level;
  /** It is undefined when one of them is bad, so that the rule cannot run. */
  readonly options: Props | undefined;
  /** Holds the options and waivers as they were written. */
  readonly given: Props;
  readonly waivers: readonly Waiver[];
  readonly problems: readonly OptionProblem[];
}

export function configureRule(rule: Rule, given: Props = {}, level = rule.level): ConfiguredRule {
  const written: Props = { ...rule.presets, ...given };
  const { waivers, ...values } = written;
  const problems: OptionProblem[] = [];
  const parse = <T>(option: string, schema: z.ZodType<T>, value: unknown): T | undefined => {
    const { data, error } = schema.safeParse(value);
    for (const issue of error?.issues ?? []) problems.push({ option, message: explain(option, issue), ignored: false });
    return data;
  };

  const options = Object.keys(rule.options).map((name) => {
    const unset = values[name] === undefined ? optionBehind(rule.options, name) : undefined;
    return [name, unset ? unset.fallback : parse(name, rule.options[name] ?? zod().never(), values[name])];
  });
  const usable = problems.length === 0;
  // One bad waiver waives nothing, and leaves the others in force.
  const entries = waivers === undefined ? [] : (parse("waivers", zod().array(zod().unknown()), waivers) ?? []);
  const valid = entries.flatMap((entry, index): Waiver | [] => parse(`waivers[${index}]`, waiverSchema(), entry) ?? []);

  const names = [...Object.keys(rule.options), "waivers", "enforcementLevel"];
  for (const option of Object.keys(values).filter((name) => !names.includes(name))) {
    problems.push({ option, message: `${quote(option)} is no option${didYouMean(option, names)}`, ignored: true });
  }
  const parsed = usable ? (Object.fromEntries(options) as Props) : undefined;
  return { rule, level, options: parsed, given: written, waivers: valid, problems };
}

function explain(option: string, issue: z.core.$ZodIssue): string {
  const path =
    option + issue.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  if (issue.code === "unrecognized_keys" && option.startsWith("waivers")) {
    const [key = ""] = issue.keys;
    return `option ${path}: ${quote(key)} is no part of a waiver${didYouMean(key, Object.keys(waiverSchema().shape))}`;
  }
  if (issue.code === "invalid_type" && issue.message.endsWith("undefined")) return `option ${path} is required`;
  return `option ${path}: ${issue.message}`;
}

/** Gives the JSON Schema of each of a rule's options, waivers included. */
export function optionSchemas(rule: Rule): Record<string, Props> {
  const schemas = Object.entries(rule.options).map(([name, schema]): [string, Props] => [name, jsonSchemaOf(schema)]);
  const all = [...schemas, ["waivers", waiversJsonSchema()] as const];
  return Object.fromEntries(
    all.map(([name, schema]) => [name, name in rule.presets ? { ...schema, default: rule.presets[name] } : schema]),
  );
}

const waiversJsonSchema = once(() =>
  jsonSchemaOf(zod().array(waiverSchema()).describe("Findings to let through, each with its reason.")),
);

function jsonSchemaOf(schema: z.ZodType): Props {
  const json: Props = { ...zod().toJSONSchema(schema, { io: "input", target: "draft-7" }) };
  delete json.$schema;
  return json;
}
