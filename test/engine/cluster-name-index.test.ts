import { expect, it } from "vitest";
import { ClusterNameIndex, hasNamesakes } from "../../lib/fleet/cluster-name-index";

/** `project/location`, in which either may be empty and the project may be `id+number`. */
function nameOf(variant: string) {
  const [project, location] = variant.split("/");
  const [projectId, projectNumber] = project.split("+");
  return {
    platform: "vmware" as const,
    name: "shop",
    projectId: projectId || undefined,
    projectNumber,
    location: location || undefined,
  };
}

function directoryOf(owners: string[], children: string[]) {
  const index = new ClusterNameIndex<string>();
  const own = owners.map((one) => index.add(nameOf(one), "owners", one));
  return { index, own, references: children.map((one) => index.add(nameOf(one), "children", one)) };
}

/** The clusters, the references, and what the first reference stands for, with all that stand for the same. */
it.each([
  [["a/x"], ["a/x"], "a/x", ["a/x"]],
  [["a/x"], ["a/", "/x", "b/x"], "a/x", ["/x", "a/"]],
  [["a/x", "a/y"], ["a/y"], "a/y", ["a/y"]],
  [["a/x", "a/y"], ["a/"], "ambiguous", ["a/"]],
  [["a/x", "b/x"], ["/x"], "ambiguous", ["/x"]],
  [["a/x", "a/x"], ["a/x"], "ambiguous", ["a/x"]],
  [["a/x", "a/x"], ["a/"], "ambiguous", ["a/"]],
  [["a/x"], ["+1/x"], "a/x", ["+1/x"]],
  [["a/x"], ["a+1/x"], "a/x", ["a+1/x"]],
  [["a/x", "b/x"], ["a+1/x"], "ambiguous", ["a+1/x"]],
  [["a/x", "b/y"], ["a+1/x"], "a/x", ["a+1/x"]],
  [["a/x", "b/x"], ["a/"], "a/x", ["a/"]],
  [["+2/x"], ["+1/x"], "none", ["+1/x"]],
  [["/x"], ["a/x", "b/x"], "ambiguous", ["a/x"]],
  [["/x"], ["a/x", "a/"], "/x", ["a/", "a/x"]],
  [["b/x"], ["a/x"], "none", ["a/x"]],
  [[], ["a/x", "a/"], "none", ["a/", "a/x"]],
  [[], ["a/", "a/x", "a/y"], "ambiguous", ["a/"]],
  [[], ["a/x", "a/", "a/y"], "none", ["a/x"]],
])("among the clusters %j, the first of %j stands for %s", (owners, children, expected, alike) => {
  const { index, references } = directoryOf(owners, children);
  const { owner, ambiguous, variants } = index.resolve(references[0]);
  expect(ambiguous ? "ambiguous" : (owner ?? "none")).toBe(expected);
  expect(variants.flatMap(({ children }) => children).sort()).toEqual(alike);
});

it("resolves a name anew when a cluster comes or goes", () => {
  const {
    index,
    own,
    references: [reference],
  } = directoryOf(["a/x"], ["a+1/"]);
  const state = () => [index.resolve(reference).owner, hasNamesakes(own[0])];
  expect(state()).toEqual(["a/x", false]);
  for (const variant of ["b/x", "a/x"]) {
    const rival = index.add(nameOf(variant), "owners", "rival");
    expect(state()).toEqual([undefined, true]);
    index.remove(rival, "owners", "rival");
    expect(state()).toEqual(["a/x", false]);
  }
  index.add(nameOf("b/x"), "owners", "rival");
  expect(state()).toEqual([undefined, true]);
});

it("forgets a spelling that nothing uses any more", () => {
  const {
    index,
    references: [kept, dropped],
  } = directoryOf(["/x"], ["a/x", "b/x"]);
  index.remove(dropped, "children", "b/x");
  expect(index.resolve(kept).owner).toBe("/x");
});

it("finds a name's clusters in every location of its project", () => {
  const { index } = directoryOf(["a/x", "a/y", "b/x"], []);
  expect(index.ownersAnywhere(nameOf("a/z"))).toEqual(["a/x", "a/y"]);
  expect(index.ownersAnywhere({ ...nameOf("a/x"), platform: "bare-metal" })).toEqual([]);
});
