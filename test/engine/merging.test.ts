import { describe, expect, it } from "vitest";
import { mergeConfigs } from "../../lib/config/merge";
import { mergeInventories } from "../../lib/inventory/merge";
import { inFile, inStack, inventoryOf, metal, now } from "./support";

const waiver = (resource: string) => ({ resource, reason: "Agreed." });

describe("merged configs", () => {
  it("keep an entry that only one of them has, as it is written", () => {
    expect(mergeConfigs([{ proxy: "advisory" }, { all: "disabled" }])).toEqual({ proxy: "advisory", all: "disabled" });
  });

  it.each([
    ["advisory", "mandatory", { enforcementLevel: "mandatory" }],
    ["advisory", { a: 1 }, { enforcementLevel: "advisory", a: 1 }],
    [{ a: [1], b: 1 }, { a: [2] }, { a: [2], b: 1 }],
    [{ waivers: [waiver("a")] }, "advisory", { enforcementLevel: "advisory", waivers: [waiver("a")] }],
    ["advisory", { waivers: [waiver("a")] }, { enforcementLevel: "advisory", waivers: [waiver("a")] }],
    [{ waivers: [waiver("a")] }, { waivers: [waiver("b"), waiver("a")] }, { waivers: [waiver("a"), waiver("b")] }],
  ])("make of %j and %j %j", (earlier, later, merged) => {
    expect(mergeConfigs([{ proxy: earlier }, { proxy: later }])).toStrictEqual({ proxy: merged });
  });

  it("join their environments", () => {
    expect(mergeConfigs([{ environments: ["org"] }, { environments: ["team", "org"] }])).toEqual({
      environments: ["org", "team"],
    });
  });

  it("keep waivers that are no list, from either side, so that they are reported", () => {
    const [right, wrong] = [{ proxy: { waivers: [waiver("a")] } }, { proxy: { waivers: waiver("b") } }];
    expect([mergeConfigs([right, wrong]), mergeConfigs([wrong, right])]).toEqual([wrong, wrong]);
  });
});

describe("merged inventories", () => {
  const OCTOBER = new Date("2026-10-01T00:00:00Z");
  const stack = (name: string, subnet: number, written = now) =>
    inventoryOf(inStack(name, { bareMetalCluster: metal(name, subnet) }), written);

  it("leave a single one as it is, date included", () => {
    expect(mergeInventories([stack("a", 1, OCTOBER)], now)).toEqual(stack("a", 1, OCTOBER));
  });

  it("give an entry its own date where that is not today's", () => {
    const { generatedAt, resources } = mergeInventories([stack("a", 1, OCTOBER), stack("b", 2)], now);
    expect(generatedAt).toBe(now.toISOString());
    expect(resources.map(({ name, asOf }) => [name, asOf])).toEqual([
      ["a", OCTOBER.toISOString()],
      ["b", undefined],
    ]);
  });

  it("take the later entry of one cluster", () => {
    const { resources } = mergeInventories([stack("a", 1), stack("a", 3)], now);
    expect(resources.map(({ props }) => props)).toEqual([stack("a", 3).resources[0].props]);
  });

  it("keep the entries of different inputs in different groups", () => {
    const file = (name: string, at: number) => inFile(name, { bareMetalCluster: metal(name, at) });
    const merged = mergeInventories([inventoryOf([file("a", 1), file("b", 2)]), inventoryOf(file("c", 3))], now);
    expect(merged.resources.map(({ group }) => group)).toEqual(["1.1", "1.2", "2.1"]);
  });
});
