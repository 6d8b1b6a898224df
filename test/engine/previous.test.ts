import { expect, it } from "vitest";
import { withPrevious } from "../../lib/changes/previous";
import { inFile, NO_PROJECT } from "./support";

const cluster = (id, changes = {}, more = {}) => inFile("a", { bareMetalCluster: changes }, { id, ...more })[0];
const fates = (present, earlier) =>
  withPrevious(present, earlier).map(({ id, fate, predecessor }) => [id, fate, predecessor?.id].join(" ").trim());
const LAB = { project: "acme-lab" };

it.each([
  ["the same cluster at another address", [cluster("new")], [cluster("old")], ["new updated old"]],
  ["another cluster at the same address", [cluster("a", { name: "b" })], [cluster("a")], ["a replaced a"]],
  ["nothing in common", [cluster("new", { name: "b" })], [cluster("old")], ["new", "old destroyed"]],
  ["one that may be the same", [cluster("new")], [cluster("old", NO_PROJECT)], ["new updated old"]],
  [
    "a proven one beside a possible one",
    [cluster("new")],
    [cluster("maybe", NO_PROJECT), cluster("sure", { location: "us-west1" })],
    ["new updated sure"],
  ],
  ["two possible ones", [cluster("new", NO_PROJECT)], [cluster("x"), cluster("y", LAB)], ["new"]],
  [
    "two possible ones, one at its address",
    [cluster("y", NO_PROJECT)],
    [cluster("x"), cluster("y", LAB)],
    ["y updated y"],
  ],
  [
    "two others at its address",
    [cluster("a", { name: "c" })],
    [cluster("a"), cluster("a", LAB, { file: "b" })],
    ["a", "a destroyed", "a destroyed"],
  ],
  ["a plan from an empty state", [cluster("a", {}, { fate: "created" })], [cluster("a")], ["a updated a"]],
  [
    "a plan that has a state",
    [cluster("a", {}, { fate: "created" }), cluster("b", {}, { fate: "kept" })],
    [cluster("a")],
    ["a created", "b kept"],
  ],
  ["no inputs", [cluster("a", {}, { props: {} })], [cluster("a")], ["a"]],
])("a resource with %s", (_, present, earlier, expected) => expect(fates(present, earlier)).toEqual(expected));

it("is compared with its own file in a folder", () => {
  const at = (path, changes = {}) => cluster("a", changes, { file: path, pathInFolder: path });
  const result = withPrevious([at("x", { name: "c" })], [at("y", LAB), at("x")]);
  expect(result).toMatchObject([
    { fate: "replaced", predecessor: { file: "x" } },
    { fate: "destroyed", file: "y" },
  ]);
});
