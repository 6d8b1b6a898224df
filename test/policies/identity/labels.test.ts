import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  bgp,
  BGP_POOL,
  cannotCheck,
  CONTROL_PLANE_POOL,
  EVERY_KIND,
  fails,
  inTerraform,
  METAL_LB_POOL,
  passes,
} from "../builders";

const GROUPS: [SampleName, string, Props?][] = [
  ["vmwareNodePool", "config"],
  ["bareMetalNodePool", "nodePoolConfig"],
  ["bareMetalNodePool", "nodePoolConfig.nodeConfigs.1"],
  ["bareMetalAdminCluster", CONTROL_PLANE_POOL],
  ["bareMetalAdminCluster", BGP_POOL, bgp()],
  ["bareMetalCluster", CONTROL_PLANE_POOL],
  ["bareMetalCluster", `${CONTROL_PLANE_POOL}.nodeConfigs.1`],
  ["bareMetalCluster", METAL_LB_POOL],
  ["bareMetalCluster", BGP_POOL, bgp()],
];
const labelled = (labels: unknown): Scenario => ({ vmwareNodePool: { "config.labels": labels } });
const prefixed = (length: number): string => `${"a.".repeat(126)}${"a".repeat(length - 252)}/team`;

testRule(
  "labels",
  {
    valid: [
      ...EVERY_KIND.map((kind) => passes(`a ${kind} without labels`, { [kind]: {} })),
      ...["a", "Team_1.x-y", "a".repeat(63), "cloud.google.com/gke-nodepool", "notkubernetes.io/worker"].map((key) =>
        passes(`key ${key}`, labelled({ [key]: "a" })),
      ),
      ...["", "Data_1.x-y", "a".repeat(63)].map((team) => passes(`value "${team}"`, labelled({ team }))),
      passes("a prefix of 253 characters", labelled({ [prefixed(253)]: "a" })),
      cannotCheck("an unknown value", labelled({ team: unknown })),
      cannotCheck("unknown labels", labelled(unknown)),
    ],
    invalid: [
      ...["node-role.kubernetes.io/worker", "k8s.io/a", "googleapis.com/a"].map((key) =>
        fails(`key ${key}`, labelled({ [key]: "a" }), `config.labels["${key}"]`, "reserved namespace"),
      ),
      ...GROUPS.map(([kind, group, changes]) =>
        fails(
          `a space in ${group} of a ${kind}`,
          { [kind]: { ...changes, [`${group}.labels`]: { team: "data platform" } } },
          `${group.replace(".1", "[1]")}.labels["team"]`,
          'label value "data platform" is not',
        ),
      ),
      ...["", "-team", "team_", "my team", "a".repeat(64), "example.com/", "example.com/a/b"].map((key) =>
        fails(`key "${key}"`, labelled({ [key]: "a" }), `config.labels["${key}"]`, `label key "${key}" is not`),
      ),
      ...["/team", "Example.com/team", "example..com/team", "my_org/team"].map((key) =>
        fails(`key ${key}`, labelled({ [key]: "a" }), `config.labels["${key}"]`, `"${key}" has a prefix that is not`),
      ),
      ...["-a", "a.", "a/b", "a".repeat(64)].map((team) =>
        fails(`value ${team}`, labelled({ team }), 'config.labels["team"]', `label value "${team}" is not`),
      ),
      { name: "a prefix of 254 characters", ...labelled({ [prefixed(254)]: "a" }), findings: ["up to 253 characters"] },
      fails(
        "a bad key with an unknown value",
        labelled({ "my team": unknown }),
        'config.labels["my team"]',
        'label key "my team"',
      ),
      fails(
        "a bad key in Terraform",
        inTerraform("vmwareNodePool", { "config.labels": { "myTeam!": "a" } }),
        'config[0].labels["myTeam!"]',
        'label key "myTeam!"',
      ),
    ],
  },
  it,
);
