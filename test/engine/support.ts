import { check, ruleById, type CheckResult, type Config, type Finding, type Resource, type Rule } from "../../lib";
import { withBaseline } from "../../lib/findings/baseline";
import { groupByStatus } from "../../lib/changes/status";
import { writeInventory } from "../../lib/inventory/write";
import type { Scenario } from "../../lib/rule/example";
import { RuleSet } from "../../lib/engine/rule-set";
import { levelOf, optionsOf } from "../../lib/config/config";
import { StackJudge, type Verdict } from "../../lib/pulumi/stack-judge";
import { StackRules } from "../../lib/pulumi/stack-rules";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";

export const now = new Date(TEST_CLOCK);

export const VIP = "loadBalancer.vipConfig.controlPlaneVip";
export const NODE = "nodePoolConfig.nodeConfigs.0.nodeIp";
export const PODS = "networkConfig.podAddressCidrBlocks";
export const REPLICAS = "config.replicas";
export const NO_PROJECT = { project: undefined, adminClusterMembership: "metal-admin" };

export const under = (admin: string, project = "acme-fleet", location = "global") => ({
  adminClusterMembership: `projects/${project}/locations/${location}/memberships/${admin}`,
});

/** A bare metal user cluster that has a subnet to itself. */
export function metal(name: string, subnet: number, changes = {}) {
  const at = (host: number) => `10.40.${subnet}.${host}`;
  return {
    name,
    [VIP]: at(10),
    "loadBalancer.vipConfig.ingressVip": at(100),
    "loadBalancer.metalLbConfig.addressPools.0.addresses": [`${at(100)}-${at(119)}`],
    "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs": [11, 12, 13].map((host) => ({
      nodeIp: at(host),
    })),
    ...changes,
  };
}

/** VMware pools of these sizes, named `pool-1`, `pool-2` and so on. */
export const pools = (...sizes: unknown[]) => sizes.map((size, at) => ({ name: `pool-${at + 1}`, [REPLICAS]: size }));

/** Resources whose ids, like Terraform's addresses, mean nothing outside their file. */
export function inFile(file: string, scenario: Scenario, more: Partial<Resource> = {}): Resource[] {
  return resourcesOf(scenario).map(({ name, type, props }) => ({ id: name!, type, props, file, ...more }));
}

export function inStack(stack: string, scenario: Scenario, more: Partial<Resource> = {}): Resource[] {
  return resourcesOf(scenario).map((one) => {
    const name = more.name ?? one.name;
    return { ...one, id: `urn:pulumi:${stack}::fleet::${one.type}::${name}`, stack, ...more };
  });
}

type Rules = string | readonly Rule[];

/** A text is a list of ids with spaces between them. */
const rulesOf = (rules: Rules) => (typeof rules === "string" ? rules.split(" ").map(ruleById) : rules);

export function judge(rules: Rules, resources: Resource[] | Resource[][], config: Config = {}): CheckResult {
  return check(rulesOf(rules), resources.flat(), { config, now });
}

export const told = ({ tell }: Verdict, rule: Rule) => tell(rule).flatMap(({ findings }) => findings);

/** Sends resources through Pulumi's driver, in their order. */
export function streamed(rules: Rules, resources: Resource[] | Resource[][], config: Config = {}) {
  const ruleSet = new RuleSet(rulesOf(rules));
  const all = ruleSet.configure(config).all.flatMap(({ rule, level }) => (level === "disabled" ? [] : rule));
  const stackRules = new StackRules(ruleSet, {}, now);
  for (const rule of all) stackRules.add(rule, () => optionsOf(config, rule.id));
  const judge = new StackJudge(stackRules, resources.flat()[0].id);
  // Pulumi lowers a finding to its rule's level.
  const atLevel = (rule: Rule) => (finding: Finding) =>
    levelOf(rule, config, "production") === "advisory" ? { ...finding, level: "advisory" as const } : finding;
  const onArrival = resources.flat().flatMap((resource) => {
    judge.arrive({ resource, aliases: [] });
    return all.flatMap((rule) => told(judge.judge(rule, resource.id), rule).map(atLevel(rule)));
  });
  const listed = resources
    .flat()
    .map(({ id, type, wiredTo = [] }) => ({ urn: id, type, wiredTo, hasServerOutputs: false }));
  const conclusion = judge.conclude(listed);
  const atEnd = all.flatMap((rule) => told(conclusion, rule).map(atLevel(rule)));
  return { onArrival, atEnd, findings: [...onArrival, ...atEnd] };
}

export const DRIVERS = [
  ["files", judge],
  ["Pulumi", streamed],
] as const;

/** Each finding as its level, its rule and its resource's name. */
export function verdicts(result: { findings: readonly Finding[] } | readonly Finding[]): string[] {
  const findings = "findings" in result ? result.findings : result;
  return findings.map(
    ({ level, waiver, rule, resource }) => `${waiver ? "waived" : level} ${rule} ${resource.split("::").at(-1)}`,
  );
}

export const messages = ({ findings }: { findings: readonly Finding[] }) => findings.map(({ message }) => message);

const asStored = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

export function inventoryOf(resources: Resource[] | Resource[][], written = new Date("2026-11-20T08:00:00Z")) {
  const { live, abandoned } = groupByStatus(resources.flat());
  return asStored(writeInventory([...live, ...abandoned], written).file);
}

/** The config under which these resources are in the inventory. */
export const knowing = (...resources: Resource[][]) => ({ fleet: { inventory: inventoryOf(resources) } });

export function baselineOf(rules: Rules, resources: Resource[] | Resource[][], config: Config = {}): Config {
  const { findings, behind } = judge(rules, resources, config);
  return asStored(withBaseline(rulesOf(rules), config, { config, profile: "production", now, findings, behind }));
}

export const notesOnDuplicates = ({ notes }: CheckResult) => notes.filter((note) => note.startsWith("Judged "));
