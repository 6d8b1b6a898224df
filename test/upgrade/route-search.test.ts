import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { upgradeRoutes } from "../../lib/api/check";
import { releases } from "../../lib/google/releases";
import type { Resource } from "../../lib/model/resource";
import { resourcesOf } from "../../lib/testing";
import { getOrCreate } from "../../lib/util/objects";
import { judge } from "../engine/support";
import { holds } from "../seeded";

const MINORS: string[] = releases.rows.map(({ minor }) => minor);

/** For each resource of a site, its place in `MINORS`. */
type State = number[];

/** An admin cluster, user clusters and, on VMware, pools of the first of those. */
function siteOf(isVmware: boolean, users: number) {
  const resourcesAt = (state: State): Resource[] => {
    const [admin, ...rest] = state.map((at, index) => ({
      ...(index > 0 && { name: `n${index}` }),
      [isVmware ? "onPremVersion" : "bareMetalVersion"]: `${MINORS[at]}.0-gke.1`,
    }));
    const pools = rest.slice(users).map((pool) => ({ ...pool, vmwareCluster: "n1" }));
    return resourcesOf(
      isVmware
        ? { vmwareAdminCluster: admin, vmwareCluster: rest.slice(0, users), vmwareNodePool: pools }
        : { bareMetalAdminCluster: admin, bareMetalCluster: rest },
    );
  };
  const blocks = (rule: string, resources: Resource[]) =>
    judge(rule, resources).findings.filter((one) => one.rule === rule && one.level === "mandatory");
  const verdicts = new Map<string, boolean>();
  const skews = new Map<string, string[]>();
  const skewsAt = (state: State) =>
    getOrCreate(skews, state.join(), () =>
      blocks("version-skew", resourcesAt(state)).map(({ resource, message }) => resource + message),
    );
  /** Only a finding that the site started with, word for word, may stand. */
  const passes = (state: State, start: State) => skewsAt(state).every((one) => skewsAt(start).includes(one));
  const mayStep = (state: State, index: number, to: number) =>
    getOrCreate(verdicts, `${index} ${state[index]} ${to}`, () => {
      const [before, after] = [state, moved(state, index, to)].map((one) => resourcesAt(one)[index]);
      const found = blocks("upgrade-path", [{ ...after, fate: "updated", previous: before.props }]);
      // Through a provider, a bare metal cluster takes one minor at a time.
      return (isVmware || to - state[index] === 1) && found.every(({ message }) => message.includes("with gkectl"));
    });
  const poolsOf = (state: State, index: number) =>
    isVmware && index === 1 ? [...state.keys()].filter((other) => other > users) : [];
  return { resourcesAt, skewsAt, passes, mayStep, poolsOf };
}

const moved = (state: State, index: number, to: number) => state.map((at, other) => (other === index ? to : at));

/** Breadth first over whole states. Undefined where the target cannot be reached. */
function fewestSteps({ passes, mayStep, poolsOf }: ReturnType<typeof siteOf>, start: State, target: number) {
  const queue: [State, number][] = [[start, 0]];
  const seen = new Set<string>();
  for (const [state, steps] of queue) {
    if (state.every((at) => at >= target)) return steps;
    for (const [index, at] of state.entries()) {
      for (let to = at + 1; to <= target; to++) {
        const pools = poolsOf(state, index);
        if (pools.some((pool) => state[pool] < at)) continue;
        const next = pools.reduce((all, pool) => moved(all, pool, Math.max(all[pool], to)), moved(state, index, to));
        if (seen.has(next.join()) || !mayStep(state, index, to) || !passes(next, start)) continue;
        seen.add(next.join());
        queue.push([next, steps + 1]);
      }
    }
  }
  return undefined;
}

/** Replays the route under the engine, and gives its length. */
function replay(site: ReturnType<typeof siteOf>, start: State, target: number) {
  const resources = site.resourcesAt(start);
  const { sites } = upgradeRoutes(judge("version-skew", resources), MINORS[target]);
  expect(sites).toHaveLength(1);
  if (sites[0].problems.length > 0) return undefined;
  let state = start;
  for (const { resource, from, to, pools } of sites[0].steps) {
    const index = resources.findIndex(({ id }) => id === resource);
    expect(from).toBe(MINORS[state[index]]);
    expect(site.mayStep(state, index, MINORS.indexOf(to))).toBe(true);
    for (const one of [{ resource }, ...pools])
      state = moved(
        state,
        resources.findIndex(({ id }) => id === one.resource),
        MINORS.indexOf(to),
      );
    expect(site.passes(state, start)).toBe(true);
  }
  expect(state).toEqual(start.map((at) => Math.max(at, target)));
  return sites[0].steps.length;
}

describe("a route", () => {
  it("takes a VMware site from 1.29 to 1.36 through states that pass", () => {
    const start = Array<number>(3).fill(MINORS.indexOf("1.29"));
    const site = siteOf(true, 1);
    expect(site.skewsAt(start)).toEqual([]);
    // Each cluster takes seven steps, and the pool moves with its own.
    expect(replay(site, start, MINORS.indexOf("1.36"))).toBe(14);
  });

  it("is as short as a naive search finds, and exists just where that finds one", () => {
    const sites = new Map<string, ReturnType<typeof siteOf>>();
    const lengths: (number | undefined)[] = [];
    const cases = fc.record({
      isVmware: fc.boolean(),
      users: fc.constantFrom(1, 2),
      admin: fc.constantFrom(...MINORS.keys()),
      leads: fc.array(fc.constantFrom(0, 0, 0, -1, -1, -2, -3, 1), { minLength: 1, maxLength: 3 }),
      distance: fc.constantFrom(3, 2, 1, 4, 0, -1),
    });
    const within = (at: number) => Math.max(0, Math.min(MINORS.length - 1, at));
    holds(
      cases,
      ({ isVmware, users, admin, leads, distance }) => {
        const site = getOrCreate(sites, `${isVmware} ${users}`, () => siteOf(isVmware, users));
        const [start, target] = [[0, ...leads].map((lead) => within(admin + lead)), within(admin + distance)];
        const length = replay(site, start, target);
        expect(length).toBe(fewestSteps(site, start, target));
        lengths.push(length);
      },
      60,
    );
    expect(lengths).toContain(undefined);
    expect(lengths.filter((length = 0) => length > 5).length).toBeGreaterThan(3);
  });
});
