import fc from "fast-check";
import { expect, it } from "vitest";
import { check, rules, upgradeRoutes } from "../../lib";
import { releases } from "../../lib/google/releases";
import type { Resource } from "../../lib/model/resource";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";
import { holds } from "../seeded";

const MINORS: string[] = releases.rows.map(({ minor }) => minor).filter((minor) => minor >= "1.28" && minor.length > 3);
const options = { now: new Date(TEST_CLOCK), profile: "lab" as const };

/** Each gives a cluster and its pools, in that order. The first pool runs the load balancer. */
const INPUTS: Record<string, (cluster: string, pools: string[]) => Resource[]> = {
  gkectl: (gkeOnPremVersion, pools) =>
    resourcesOf({
      gkectlCluster: {
        gkeOnPremVersion,
        enableControlplaneV2: true,
        nodePools: pools.map((version, at) => ({
          name: `pool-${at}`,
          cpus: 4,
          memoryMB: 8192,
          replicas: 3,
          enableLoadBalancer: at === 0,
          gkeOnPremVersion: version,
        })),
      },
    }),
  bmctl: (version, pools) =>
    resourcesOf({
      bmctlCluster: {
        "spec.anthosBareMetalVersion": version,
        beside: pools.map((anthosBareMetalVersion, at) => ({
          kind: "NodePool",
          metadata: { name: `pool-${at}` },
          spec: { clusterName: "metal-apps", anthosBareMetalVersion, nodes: [{ address: `10.30.2.${30 + at}` }] },
        })),
      },
    }),
  provider: (onPremVersion, pools) =>
    resourcesOf({
      vmwareCluster: { onPremVersion },
      vmwareNodePool: pools.map((version, at) => ({
        name: `pool-${at}`,
        onPremVersion: version,
        "config.enableLoadBalancer": at === 0,
      })),
    }),
};

const blocking = (resources: Resource[]) =>
  check(rules, resources, options)
    .findings.filter(({ level, message }) => level === "mandatory" && !message.includes("with gkectl"))
    .map(({ rule, path, message }) => ({ key: `${rule} ${path}`, message }));

it("every step of a route passes `check` with the state before it", () => {
  const cases = fc.record({
    input: fc.constantFrom(...Object.keys(INPUTS)),
    start: fc.nat(MINORS.length - 2),
    lags: fc.array(fc.constantFrom(0, 1, 2), { maxLength: 2 }),
    distance: fc.constantFrom(1, 2, 3),
  });
  const made = { joined: 0, alone: 0 };
  holds(
    cases,
    ({ input, start, lags, distance }) => {
      const minors = [0, 0, ...lags].map((lag) => MINORS[Math.max(0, start - lag)]);
      const declared = () => {
        const [cluster, ...pools] = minors.map((minor) => `${minor}.900${input === "bmctl" ? "" : "-gke.1"}`);
        return INPUTS[input](cluster, pools);
      };
      const ids = declared().map(({ id }) => id);
      // What the site started with, or what a step says to change first, is not the step's doing.
      const excused = new Set(blocking(declared()).map(({ key }) => key));
      const target = MINORS[Math.min(start + distance, MINORS.length - 1)];
      const [{ steps, problems }] = upgradeRoutes(check(rules, declared(), options), target).sites;
      expect(problems).toEqual([]);
      for (const step of steps) {
        const before = declared();
        for (const { resource } of [step, ...step.pools]) minors[ids.indexOf(resource)] = step.to;
        for (const { rule, path } of step.first) excused.add(`${rule} ${path}`);
        made[step.kind === "pool" ? "alone" : "joined"]++;
        const change = declared().map((one, at) => ({ ...one, fate: "updated" as const, previous: before[at].props }));
        expect(blocking(change).filter(({ key }) => !excused.has(key))).toEqual([]);
      }
      expect(new Set(minors)).toEqual(new Set([target]));
    },
    150,
  );
  expect(Math.min(made.joined, made.alone)).toBeGreaterThan(30);
});
