import { expect } from "vitest";
import { check, rules, type Config, type Edit, type Finding, type Resource, type Rule } from "../../lib";
import type { SampleName, Scenario } from "../../lib/rule/example";
import { resourcesOf, sample, TEST_CLOCK } from "../../lib/testing";
import { fileSamples } from "../../lib/testing/file-samples";
import { readFileSample } from "../../lib/testing/file-samples";
import { withChanges } from "../../lib/testing/scenario";
import { isObject, type Props } from "../../lib/util/objects";
import { read } from "../cluster-files/support";
import { inTerraform } from "../policies/builders";

/** An input as its user wrote it. */
export interface Written {
  readonly resources: readonly Resource[];
  /** The same input after the edits, made by nothing but their resource, path and value. */
  with(edits: readonly Edit[]): Written;
}

const asChange = ({ path, value }: Edit): Props => ({ [path.replace(/\[(\d+)\]/g, ".$1")]: value });

function written(
  bodies: Props[],
  toResources: (bodies: Props[]) => Resource[],
  bodyOf = (resources: Resource[], edit: Edit) => resources.findIndex(({ id }) => id === edit.resource),
): Written {
  const resources = toResources(bodies);
  const apply = (all: Props[], edit: Edit) =>
    all.map((body, index) => (index === bodyOf(resources, edit) ? withChanges(body, asChange(edit)) : body));
  return { resources, with: (edits) => written(edits.reduce(apply, bodies), toResources, bodyOf) };
}

export function pulumi(scenario: Scenario, more: Partial<Resource> = {}): Written {
  return inPulumi(resourcesOf(scenario).map((one) => ({ ...one, ...more })));
}

export function inPulumi(resources: Resource[]): Written {
  return written(
    resources.map(({ props }) => props),
    (bodies) => resources.map((one, index) => ({ ...one, props: bodies[index]! })),
  );
}

function planned(scenario: Scenario) {
  const all = (Object.entries(scenario) as [SampleName, Props | Props[]][]).flatMap(([kind, changes]) =>
    [changes].flat().map((one) => ({ ...inTerraform(kind, one).resources![0]!, name: sample(kind, one).name })),
  );
  return all.map(({ type, name, props }) => ({ type, name: String(name), props }));
}

export function terraform(scenario: Scenario, action = "create"): Written {
  const all = planned(scenario);
  const changeOf = (after: Props, index: number) => {
    const { type, name, props } = all[index]!;
    const change = { actions: [action], before: action === "create" ? null : props, after, after_unknown: {} };
    return { address: `${type}.${name}`, mode: "managed", type, name, change };
  };
  return written(
    all.map(({ props }) => props),
    (bodies) => read({ format_version: "1.2", planned_values: {}, resource_changes: bodies.map(changeOf) }),
  );
}

const REPEATED = /^(?:ips|ip_blocks|address_pools|taints|node_configs|admin_users)$/;

/** CDKTF writes a single block as an object. */
function unwrapped(value: unknown, key = ""): unknown {
  if (Array.isArray(value))
    return isObject(value[0]) && !REPEATED.test(key) ? unwrapped(value[0]) : value.map((one) => unwrapped(one));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, unwrapped(inner, name)]));
}

export function cdktf(scenario: Scenario): Written {
  const all = planned(scenario);
  return written(
    all.map(({ props }) => unwrapped(props) as Props),
    (bodies) => {
      const resource: Record<string, Props> = {};
      all.forEach(({ type, name }, index) => ((resource[type] ??= {})[name] = bodies[index]));
      return read({ "//": { metadata: { stackName: "fleet" } }, resource });
    },
    (_, { resource }) => all.findIndex(({ name }) => resource.endsWith(`.${name}`)),
  );
}

const ownFile = (body: Props) =>
  written(
    [body],
    ([one]) => readFileSample(one!),
    () => 0,
  );
export const bmctl = (changes: Props) => ownFile(withChanges(fileSamples.bmctlCluster, changes));
export const gkectl = (changes: Props) => ownFile(withChanges(fileSamples.gkectlCluster, changes));

export function findingsIn({ resources }: Written, config: Config = {}, all: readonly Rule[] = rules) {
  return check(all, resources, { config, now: new Date(TEST_CLOCK) }).findings;
}

export function findingOf(rule: string, input: Written, config: Config = {}, all?: readonly Rule[]): Finding {
  const finding = findingsIn(input, config, all).find((one) => one.rule === rule);
  expect(finding, `a finding of ${rule}`).toBeDefined();
  return finding!;
}

export const valuesOf = ({ edits = [] }: Finding) => edits.map(({ value }) => value);

const nameOf = ({ rule, resource, path }: Finding) => `${rule} ${resource} ${path}`;

/** Each finding's edits, and then all at once, remove their findings and bring no new block. Gives how many had some. */
export function expectEditsToHold(input: Written, config: Config = {}): number {
  const before = findingsIn(input, config);
  const blocks = (findings: readonly Finding[]) => findings.filter(({ level }) => level === "mandatory").map(nameOf);
  const advised = before.filter(({ edits }) => edits);
  for (const group of [...advised.map((one) => [one]), ...(advised.length > 1 ? [advised] : [])]) {
    const after = findingsIn(input.with(group.flatMap(({ edits }) => edits!)), config);
    expect(after.map(nameOf).filter((name) => group.map(nameOf).includes(name))).toEqual([]);
    expect(blocks(after).filter((name) => !blocks(before).includes(name))).toEqual([]);
  }
  return advised.length;
}
