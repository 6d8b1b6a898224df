import { expect, it } from "vitest";
import { check, rules, upgradeRoutes } from "../../../lib";
import { builds } from "../../../lib/google/builds";
import { parseVersion } from "../../../lib/google/version";
import { resourcesOf, TEST_CLOCK, testRule } from "../../../lib/testing";
import { onVersion, passes, warns } from "../builders";

const vmware = (version: string) => onVersion("vmwareCluster", version);
const metal = (version: string) => onVersion("bareMetalCluster", version);
const adding = (more: object) => ({ fleet: { releases: [{ minor: "1.34", patches: ["1.34.650-gke.7"], ...more }] } });
const NEWEST = parseVersion(`1.34.${builds.vmware.rows["1.34"].at(-1)}`)!;

testRule(
  "version-released",
  {
    valid: [
      passes("a release of both platforms", vmware("1.34.900-gke.135")),
      passes("a release of bare metal alone", metal("1.34.600-gke.53")),
      passes("a patch without its build", metal("1.34.900")),
      passes("a patch after the newest known", vmware(`1.34.${NEWEST.patch + 1}-gke.1`)),
      passes("a minor after the newest known", vmware("1.60.0-gke.1")),
      passes("a minor before the lists begin", vmware("1.16.77-gke.1")),
      passes("a patch that the config adds", { ...vmware("1.34.650-gke.7"), ...adding({}) }),
      passes("a version that the cluster runs already", {
        before: vmware("1.34.650-gke.7"),
        ...vmware("1.34.650-gke.7"),
      }),
    ],
    invalid: [
      warns(
        "the other platform's build",
        vmware("1.34.600-gke.53"),
        "onPremVersion",
        "only for bare metal. The nearest is 1.34.700-gke.93.",
      ),
      warns("another build of the newest patch", vmware(`1.34.${NEWEST.patch}-gke.1`), "onPremVersion", String(NEWEST)),
      warns("a patch between two", metal("1.34.890"), "bareMetalVersion", "The nearest is 1.34.900."),
      warns("a pool's version", onVersion("vmwareNodePool", "1.34.900-gke.5"), "onPremVersion", "never released"),
      warns(
        "a patch that the config adds to the other platform",
        { ...vmware("1.34.650-gke.7"), ...adding({ platform: "bare-metal" }) },
        "onPremVersion",
        "only for bare metal",
      ),
      warns(
        "an upgrade to it",
        { before: vmware("1.34.900-gke.135"), ...vmware("1.35.600-gke.1") },
        "onPremVersion",
        "never released",
      ),
    ],
  },
  it,
);

const judged = (scenario: object, config = {}) =>
  check(rules, resourcesOf(scenario), { now: new Date(TEST_CLOCK), config });

it("offers the nearest version as an edit", () => {
  expect(judged(vmware("1.35.600-gke.14")).findings).toMatchObject([{ edits: [{ value: "1.35.600-gke.141" }] }]);
});

it.each(Object.entries(builds))("the builds of %s are versions, in order, for every minor from 1.28", (_, { rows }) => {
  for (const [minor, all] of Object.entries(rows)) {
    const patches = all.map((one) => parseVersion(`${minor}.${one}`)!.patch);
    expect(patches).toEqual(patches.toSorted((a, b) => a - b));
  }
  expect(Object.keys(rows).slice(0, 2)).toEqual(["1.28", "1.29"]);
});

it("a route takes the newest release, but none after its admin cluster's", () => {
  const versionsIn = (scenario: object, config = {}) =>
    upgradeRoutes(judged(scenario, config), "1.34").sites.flatMap(({ steps }) => steps.map(({ version }) => version));
  const user = vmware("1.33.1200-gke.83");
  expect(versionsIn(user)).toEqual([String(NEWEST)]);
  expect(versionsIn(user, adding({ patches: ["1.34.5000-gke.7"] }))).toEqual(["1.34.5000-gke.7"]);
  expect(versionsIn({ ...user, ...onVersion("vmwareAdminCluster", "1.34.890-gke.1") })).toEqual([
    expect.stringMatching(/^1\.34\.[1-8]00-gke/),
  ]);
});
