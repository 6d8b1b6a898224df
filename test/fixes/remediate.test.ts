import type { ResourceValidationArgs, ResourceValidationPolicy } from "@pulumi/policy";
import { describe, expect, it } from "vitest";
import { defineRule, rules, type Cluster, type CandidateEdit, type Rule } from "../../lib";
import { toPolicies } from "../../lib/pulumi";
import { resourcesOf, sample } from "../../lib/testing";
import type { Props } from "../../lib/util/objects";

/** The inputs that a rule's remediation gives for a cluster, if it changes any. */
function remediated(all: readonly Rule[], id: string, changes: Props = {}) {
  const policy = toPolicies(all).find(({ name }) => name === id) as ResourceValidationPolicy;
  const { id: urn, type, props } = resourcesOf({ vmwareCluster: changes })[0]!;
  const args = { urn, type, props: structuredClone(props), getConfig: () => ({}) };
  return policy.remediateResource!(args as unknown as ResourceValidationArgs);
}

/** Reports the field of its proposal until that has the proposed value. */
function own(propose: (cluster: Cluster) => CandidateEdit & { value: unknown }, doubtful?: string) {
  const rule = defineRule({
    id: "ours",
    summary: "Clusters are as we like them.",
    why: "We like them so.",
    fix: "Make it so.",
    level: "mandatory",
    severity: "low",
    basis: "practice",
    sources: [],
    cluster(cluster, { report }) {
      const edit = propose(cluster);
      const { field, value } = edit;
      if ("raw" in field && field.raw !== value) report(field, "it differs", { edits: [edit], doubtful });
    },
  });
  return (changes?: Props) => remediated([rule], rule.id, changes);
}

describe("a remediation", () => {
  const tracking = ({ root }: Cluster) => ({ field: root.flag("vmTrackingEnabled"), value: true });
  const repair = ({ autoRepair }: Cluster) => ({ field: autoRepair, value: true });

  it("applies a user's switch, and makes the block that it needs", () => {
    expect(own(repair)()).toEqual(sample("vmwareCluster", { "autoRepairConfig.enabled": true }));
  });

  it("leaves a doubtful finding", () => {
    expect(own(repair, "we are not sure")()).toBeUndefined();
  });

  it("leaves a flag that is no switch, and one that is fixed at creation", () => {
    expect(own((cluster) => ({ ...repair(cluster), isSwitch: false }))()).toBeUndefined();
    expect(own(tracking)({ vmTrackingEnabled: false })).toBeUndefined();
  });

  it("applies a word that is marked as a switch", () => {
    const apply = own(({ root }) => ({ field: root.text("description"), value: "managed", isSwitch: true }));
    expect(apply()).toEqual(sample("vmwareCluster", { description: "managed" }));
  });

  it("never sets a version, even a missing one that is marked as a switch", () => {
    const apply = own(({ version }) => ({ field: version, value: "1.35.700-gke.1", isSwitch: true }));
    expect([apply(), apply({ onPremVersion: undefined })]).toEqual([undefined, undefined]);
  });

  it("leaves a size", () => {
    expect(remediated(rules, "machine-size", { "controlPlaneNode.memory": 8193 })).toBeUndefined();
  });
});
