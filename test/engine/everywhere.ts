import { expect } from "vitest";
import { check, readInput, rules as packRules, type Finding, type Resource, type Rule } from "../../lib";
import { levelOf } from "../../lib/config/config";
import { causesOf } from "../../lib/findings/causes";
import { folderWith } from "../cli/command";
import { exportOf } from "../cli/documents";
import { moduleOf } from "../cli/rule-modules";
import { startPack } from "../pulumi/callbacks";
import { now } from "./support";

type Found = Pick<Finding, "rule" | "level" | "message" | "fingerprint">;

const essence = (findings: readonly Found[]) =>
  findings.map(({ level, rule, fingerprint }) => `${level} ${rule} ${fingerprint}`).sort();

/** What Pulumi would show. It applies a policy's level itself, unless the violation lowers it. */
export function inPulumi(resources: readonly Resource[], config: Record<string, object>, rules: readonly Rule[]) {
  const pack = startPack(config, rules);
  for (const resource of resources) pack.arrive(resource);
  pack.finish(resources);
  return pack.violations.flatMap(({ rule: id, message, enforcementLevel }) => {
    const rule = [...rules, ...packRules].find((one) => one.id === id)!;
    const level = (enforcementLevel ?? levelOf(rule, config, "production")) as Finding["level"];
    return [...message.matchAll(/\[finding (\w+)\]/g)].map(([, fingerprint]) => ({
      rule: id,
      level,
      message,
      fingerprint,
    }));
  });
}

/** Asserts that the library, the command and Pulumi's policies agree on one stack, and gives their findings. */
export async function everywhere(
  resources: readonly Resource[],
  config: Record<string, object> = {},
  rules: readonly Rule[] = packRules,
) {
  const files = { "rules.mjs": moduleOf({ rules }), "stack.json": exportOf(resources), "config.json": config };
  const command = await folderWith(files).check("stack.json --config config.json --rules rules.mjs");
  const { findings } = command;
  const result = check(rules, readInput(JSON.stringify(files["stack.json"])).resources, { config, now });
  expect(essence(result.findings)).toEqual(essence(findings));
  // Pulumi need not be told of a fault again by another rule.
  const echoes = essence(causesOf(result.findings, result.behind).flatMap((cause) => cause.echoes));
  const withoutEchoes = (some: readonly Found[]) => essence(some).filter((one) => !echoes.includes(one));
  expect(withoutEchoes(inPulumi(resources, config, rules))).toEqual(withoutEchoes(findings));
  expect(command.status).toBe(findings.some(({ level }) => level === "mandatory") ? 1 : 0);
  return command;
}
