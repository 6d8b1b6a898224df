import { describe, expect, it } from "vitest";
import { defineRule, type Block, type Field } from "../../lib";
import type { Scenario } from "../../lib/rule/example";
import { runRule, testRule } from "../../lib/testing";
import { blocks, passes } from "../policies/builders";

const file = (kind: "gkectlCluster" | "bmctlCluster", after: object, before = {}) => ({
  before: { [kind]: before },
  [kind]: after,
});
const [DOMAINS, MODE] = ["network.hostConfig.searchDomainsForDNS", "spec.clusterNetwork.forwardMode"];

testRule(
  "immutable-fields",
  {
    valid: [
      passes("a field that was left out, set to its default", file("bmctlCluster", { [MODE]: "snat" })),
      passes("a default that is no longer written", file("gkectlCluster", {}, { enableVMTracking: false })),
    ],
    invalid: [
      blocks("a field that was left out, set to another value", file("bmctlCluster", { [MODE]: "dsr" }), MODE, "dsr"),
      blocks(
        "a list that was left out",
        file("gkectlCluster", { [DOMAINS]: ["example.com"] }),
        DOMAINS,
        "from nothing",
      ),
      blocks(
        "a value that is no longer written",
        file("gkectlCluster", {}, { enableVMTracking: true }),
        "enableVMTracking",
        "false",
      ),
    ],
  },
  it,
);

describe("root", () => {
  const read = (scenario: Scenario, fieldOf: (root: Block) => Field<unknown>) => {
    let value: unknown;
    const rule = defineRule({
      id: "own",
      summary: "",
      why: "",
      fix: "",
      level: "mandatory",
      severity: "low",
      basis: "practice",
      sources: [],
      cluster: ({ root }) => void (value = fieldOf(root).known),
    });
    const { notChecked } = runRule(rule, scenario);
    return notChecked.length > 0 ? "not checked" : value;
  };

  it("reads a cluster file by pulumi-gcp's names", () => {
    expect(
      read({ bmctlCluster: { "spec.clusterOperations.enableApplication": true } }, (root) =>
        root.block("clusterOperations").flag("enableApplicationLogs"),
      ),
    ).toBe(true);
  });

  it("reads by the file's own name what the API lacks", () => {
    expect(read({ gkectlCluster: {} }, (root) => root.block("stackdriver").text("clusterLocation"))).toBe("us-west1");
    expect(read({ bmctlCluster: { "spec.profile": "edge" } }, (root) => root.text("profile"))).toBe("edge");
  });

  it("gives no default for what the format lacks", () => {
    expect(read({ gkectlCluster: {} }, (root) => root.text("description", "none"))).toBe("not checked");
    expect(
      read({ vmwareCluster: {} }, (root) => root.block("stackdriver").flag("disableVsphereResourceMetrics", false)),
    ).toBe("not checked");
  });
});
