import { expect, it } from "vitest";
import { Directory, hasNamesakes } from "../../lib/fleet/directory";

/** `project/location`, in which either may be empty and the project may be `id+number`. */
function nameOf(spelling: string) {
  const [project, location] = spelling.split("/");
  const [projectId, projectNumber] = project.split("+");
  return {
    platform: "vmware" as const,
    name: "shop",
    projectId: projectId || undefined,
    projectNumber,
    location: location || undefined,
  };
}

function directoryOf(owners: string[], referrers: string[]) {
  const directory = new Directory<string>();
  const own = owners.map((one) => directory.add(nameOf(one), "owners", one));
  return { directory, own, references: referrers.map((one) => directory.add(nameOf(one), "referrers", one)) };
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
])("among the clusters %j, the first of %j stands for %s", (owners, referrers, expected, alike) => {
  const { directory, references } = directoryOf(owners, referrers);
  const { owner, ambiguous, spellings } = directory.resolve(references[0]);
  expect(ambiguous ? "ambiguous" : (owner ?? "none")).toBe(expected);
  expect(spellings.flatMap(({ referrers }) => referrers).sort()).toEqual(alike);
});

it("resolves a name anew when a cluster comes or goes", () => {
  const {
    directory,
    own,
    references: [reference],
  } = directoryOf(["a/x"], ["a+1/"]);
  const state = () => [directory.resolve(reference).owner, hasNamesakes(own[0])];
  expect(state()).toEqual(["a/x", false]);
  for (const spelling of ["b/x", "a/x"]) {
    const rival = directory.add(nameOf(spelling), "owners", "rival");
    expect(state()).toEqual([undefined, true]);
    directory.remove(rival, "owners", "rival");
    expect(state()).toEqual(["a/x", false]);
  }
  directory.add(nameOf("b/x"), "owners", "rival");
  expect(state()).toEqual([undefined, true]);
});

it("forgets a spelling that nothing uses any more", () => {
  const {
    directory,
    references: [kept, dropped],
  } = directoryOf(["/x"], ["a/x", "b/x"]);
  directory.remove(dropped, "referrers", "b/x");
  expect(directory.resolve(kept).owner).toBe("/x");
});

it("finds a name's clusters in every location of its project", () => {
  const { directory } = directoryOf(["a/x", "a/y", "b/x"], []);
  expect(directory.ownersAnywhere(nameOf("a/z"))).toEqual(["a/x", "a/y"]);
  expect(directory.ownersAnywhere({ ...nameOf("a/x"), platform: "bare-metal" })).toEqual([]);
});
