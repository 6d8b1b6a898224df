import { describe, expect, it } from "vitest";
import { sensitive, UNKNOWN, type Config, type Model, type Resource } from "../../lib";
import { inFile, inStack, judge, knowing, messages, metal, under } from "./support";

const user = (name: string, at: number, admin: string, changes = {}) =>
  inStack(name, { bareMetalCluster: metal(name, at, { ...under(admin), ...changes }) });
const admin = (name: string) => inStack(name, { bareMetalAdminCluster: { name } });
const pool = (bareMetalCluster: unknown) => inStack("pool", { bareMetalNodePool: { name: "pool", bareMetalCluster } });
const nameOf = (model?: Model) => model?.name.peek;

// This rule compares no addresses, so nothing has asked for a site before.
const judged = (resources: Resource[][], config?: Config) => judge("proxy", resources, config);
const sitesOf = (resources: Resource[][], config?: Config) =>
  judged(resources, config)
    .sites()
    .map(({ names, models }) => `${names.join("+")}: ${models.map(nameOf).join(" ")}`);

describe("the sites of a run", () => {
  it("are each an admin cluster with all below it", () => {
    expect(sitesOf([admin("north"), user("a", 1, "north"), pool("a"), user("b", 2, "south")])).toEqual([
      "north: north a pool",
      "south: b",
    ]);
  });

  it("take in the inventory, but none consists of it alone", () => {
    expect(sitesOf([user("a", 1, "north")], knowing(user("b", 2, "north"), user("c", 3, "south")))).toEqual([
      "north: b a",
    ]);
  });

  it("have no name where the link is unknown or secret", () => {
    const secret = sensitive(under("north").adminClusterMembership);
    expect(sitesOf([user("a", 1, "", { adminClusterMembership: UNKNOWN })])).toEqual([": a"]);
    expect(sitesOf([user("a", 1, "", { adminClusterMembership: secret })])).toEqual([": a"]);
  });

  it("include a standalone cluster, by its own name", () => {
    const edge = inFile("edge.yaml", { bmctlCluster: { "metadata.name": "edge", "spec.type": "standalone" } });
    expect(sitesOf([edge])).toEqual(["edge: edge"]);
  });

  it.each([
    ["east-1", "hub-1", "hub-x"],
    ["hub-x", "east-1", "hub-1"],
    ["hub-1", "hub-x", "east-1"],
    ["hub-x", "hub-1", "east-1"],
  ])("are one where a name matches the globs of two lists: %s, %s, %s", (...admins) => {
    const users = admins.map((name, at) => user(`u${at}`, at + 1, name));
    expect(sitesOf(users, { fleet: { sites: [["*-1"], ["hub-*"]] } })).toEqual([`${admins.join("+")}: u0 u1 u2`]);
  });
});

describe("the option sites", () => {
  const sites = [["north", "south", "n*", "pool"]];

  it("gets a note for each name that is not in sight", () => {
    expect(judged([admin("north"), pool("a")], { fleet: { sites } }).notes).toEqual(
      ["south", "pool"].map((name) => expect.stringContaining(`names "${name}", which is not in sight`) as string),
    );
  });

  it("gets a finding instead where there is an inventory", () => {
    const result = judged([admin("north")], { fleet: { sites, ...knowing(admin("south")).fleet } });
    expect(result.notes).toEqual([]);
    expect(messages(result)).toEqual([expect.stringMatching(/has "pool", .* its addresses are not compared\.$/)]);
    expect(result.findings[0].waiveAs).toBe("*");
  });
});

describe("what advice asks of the fleet", () => {
  it("is each resource's parent, where just one is in sight", () => {
    const parents = (...resources: Resource[][]) => {
      const result = judged(resources);
      const models = result.sites().flatMap((site) => site.models);
      return models.map((model) => nameOf(result.behind.fleet.parentOf(model)));
    };
    expect(parents(admin("north"), user("a", 1, "north"), pool("a"))).toEqual([undefined, "north", "a"]);
    expect(parents(pool("a"))).toEqual([undefined]);
  });

  it("is all that may be in any site: the inventory, and what has an unreadable link", () => {
    const { behind } = judged([user("a", 1, "north"), pool(UNKNOWN)], knowing(user("b", 2, "south")));
    expect(behind.fleet.unplaced().map(nameOf)).toEqual(["b", "pool"]);
  });
});
