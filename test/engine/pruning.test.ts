import { describe, expect, it } from "vitest";
import { defineRule, ruleById, UNKNOWN, type Config, type Resource } from "../../lib";
import { withoutWaivers } from "../../lib/findings/baseline";
import { baselineOf, inStack, judge, knowing, metal, VIP } from "./support";

const waiver = (resource: string, more = {}) => ({ resource, reason: "Agreed.", ...more });

describe("dropping waivers", () => {
  const dropFrom = (proxy: unknown) => withoutWaivers({ all: "advisory", proxy }, [{ rule: "proxy", ...waiver("a") }]);

  it("leaves those of another resource, finding or stack, and the rest of the config", () => {
    const others = [waiver("b"), waiver("a", { finding: "0123456789ab" }), waiver("a", { stack: "prod" })];
    expect(dropFrom({ enforcementLevel: "mandatory", waivers: [waiver("a"), ...others] })).toEqual({
      all: "advisory",
      proxy: { enforcementLevel: "mandatory", waivers: others },
    });
  });

  it("removes the emptied list, and an entry that held nothing else", () => {
    expect(dropFrom({ enforcementLevel: "mandatory", waivers: [waiver("a")] })).toStrictEqual({
      all: "advisory",
      proxy: { enforcementLevel: "mandatory" },
    });
    expect(dropFrom({ waivers: [waiver("a")] })).toStrictEqual({ all: "advisory" });
  });

  it("does not touch an entry when the waiver is in another file", () => {
    expect(dropFrom("mandatory")).toStrictEqual({ all: "advisory", proxy: "mandatory" });
  });
});

describe("a waiver is unused", () => {
  const PODS = "networkConfig.islandModeCidr.podAddressCidrBlocks";
  const stack = (name: string, at: number, changes = {}) =>
    inStack(name, { bareMetalCluster: metal(name, at, changes) });
  const unused = (rules: Parameters<typeof judge>[0], resources: Resource[][], config: Config) =>
    judge(rules, resources, config).unusedWaivers.map(({ resource }) => resource);
  const written = (...waivers: object[]) => ({ "cidr-private": { waivers } });

  it("when its fault is repaired, and not when its cluster is out of sight or only in the inventory", () => {
    const config = baselineOf("cidr-private", stack("a", 1, { [PODS]: ["203.0.0.0/16"] }));
    expect(unused("cidr-private", [stack("a", 1)], config)).toEqual(["a"]);
    expect(unused("cidr-private", [stack("b", 2)], config)).toEqual([]);
    expect(unused("cidr-private", [stack("b", 2)], { ...config, ...knowing(stack("a", 1)) })).toEqual([]);
  });

  it("only when both sides of its clash are in sight", () => {
    const config = baselineOf("address-conflict", [stack("a", 1), stack("b", 2, { [VIP]: "10.40.1.10" })]);
    expect(unused("address-conflict", [stack("b", 2)], config)).toEqual([]);
    expect(unused("address-conflict", [stack("b", 2)], { ...config, ...knowing(stack("a", 1)) })).toHaveLength(1);
  });

  it("only when all that its glob matches was judged", () => {
    const config = written(waiver("*"));
    expect(unused("cidr-private", [stack("a", 1), stack("b", 2)], config)).toEqual(["*"]);
    expect(unused("cidr-private", [stack("b", 2)], { ...config, ...knowing(stack("a", 1)) })).toEqual([]);
  });

  it("only in its own stack", () => {
    const config = written(waiver("a", { stack: "b" }), waiver("a*", { stack: "a" }));
    expect(unused("cidr-private", [stack("a", 1)], config)).toEqual(["a*"]);
  });

  it.each([
    ["unknown", UNKNOWN],
    ["malformed", "203.0.0/16"],
  ])("only if its rule met nothing %s in any of its resources", (_, range) => {
    const config = { ...written(waiver("*"), waiver("a"), waiver("b")), "not-checked": "disabled" };
    expect(unused("cidr-private", [stack("a", 1, { [PODS]: [range] }), stack("b", 2)], config)).toEqual(["b"]);
  });

  it("although another rule could not read something", () => {
    const resources = [stack("a", 1, { "proxy.uri": UNKNOWN })];
    expect(unused("cidr-private proxy", resources, written(waiver("a")))).toEqual(["a"]);
  });

  it("only if its rule ran to the end", () => {
    const throwing = defineRule({
      ...ruleById("cidr-private"),
      cluster: ({ name }, { report }) => {
        if (name.known === "b") return;
        report(name, "first");
        throw new Error("broken");
      },
    });
    const config = written(waiver("a", { finding: "0123456789ab" }), waiver("b"));
    expect(unused([throwing], [stack("a", 1), stack("b", 2)], config)).toEqual(["b"]);
  });
});
