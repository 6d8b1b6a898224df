import fc from "fast-check";
import { expect, it } from "vitest";
import { rules } from "../../lib";
import { runBatch } from "../../lib/engine/batch";
import { RuleSet } from "../../lib/engine/rule-set";
import { resourcesOf } from "../../lib/testing";
import { holds } from "../seeded";
import { startPack } from "./callbacks";

// Few names and addresses, so that most fleets hold links, conflicts, skews and shortages.
const version = fc.constantFrom("1.32.1100-gke.84", "1.35.600-gke.141", "1.36.100-gke.144");
const address = fc.constantFrom("10.30.1.10", "10.30.1.11", "10.30.2.12", "10.30.2.105", "10.30.7.1", "192.168.0.7");
const adminName = fc.constantFrom("east", "west", "elsewhere");
const clusterName = fc.constantFrom("user-0", "user-1", "user-2");
const membership = fc
  .tuple(fc.constantFrom("acme-fleet", "123456"), adminName)
  .map(([project, name]) => `projects/${project}/locations/global/memberships/${name}`);
const named = (prefix: string) => (all: object[]) => all.map((one, index) => ({ ...one, name: `${prefix}-${index}` }));
const admins = (record: fc.Arbitrary<object>) =>
  fc.array(record, { maxLength: 2 }).map((all) => all.map((one, at) => ({ ...one, name: ["east", "west"][at] })));
const some = (prefix: string, record: fc.Arbitrary<object>) =>
  fc.array(record, { minLength: 1, maxLength: 3 }).map(named(prefix));

const bareMetal = fc.record({
  bareMetalAdminCluster: admins(
    fc.record({ bareMetalVersion: version, "loadBalancer.vipConfig.controlPlaneVip": address }),
  ),
  bareMetalCluster: some(
    "user",
    fc.record({
      bareMetalVersion: version,
      adminClusterMembership: membership,
      "loadBalancer.vipConfig.controlPlaneVip": address,
    }),
  ),
  bareMetalNodePool: some(
    "pool",
    fc.record({
      bareMetalCluster: clusterName,
      location: fc.constantFrom("us-west1", "us-west1", "us-east1"),
      "nodePoolConfig.nodeConfigs.0.nodeIp": address,
    }),
  ),
});
const vmware = fc.record({
  vmwareAdminCluster: admins(fc.record({ onPremVersion: version })),
  vmwareCluster: some("user", fc.record({ onPremVersion: version, adminClusterMembership: membership })),
  vmwareNodePool: some(
    "pool",
    fc.record({
      vmwareCluster: clusterName,
      onPremVersion: fc.option(version, { nil: undefined, freq: 2 }),
      "config.replicas": fc.constantFrom(1, 2, 300),
      "config.imageType": fc.constantFrom("cos", "cos_cgv2"),
      "config.enableLoadBalancer": fc.boolean(),
    }),
  ),
});

const runs = fc
  .oneof(bareMetal, vmware)
  .map(resourcesOf)
  .chain((resources) =>
    fc.record({
      resources: fc.constant(resources),
      shuffled: fc.shuffledSubarray(resources, { minLength: resources.length }),
      twice: fc.subarray(resources),
      turns: fc.infiniteStream(fc.nat(2)),
      sites: fc.constantFrom([], [["east", "west"]]),
    }),
  );

const distinct = (items: string[]) => [...new Set(items)].sort();

it("finds the same in any order of arrival, when a URN comes twice, and when calls interleave", () => {
  const seen = new Set<string>();
  holds(
    runs,
    ({ resources, shuffled, twice, turns, sites }) => {
      const config = { fleet: { sites } };
      const settings = new RuleSet(rules).configure(config);
      const printsOf = (order: typeof resources) =>
        runBatch(settings, order, new Date()).findings.map(({ rule, fingerprint }) => `${rule} ${fingerprint}`);
      const expected = distinct(printsOf(resources));
      expect(distinct(printsOf(shuffled))).toEqual(expected);

      const pack = startPack(config);
      for (const round of [shuffled, twice]) {
        // Up to three resources are in flight, and each turn runs the next callback of one of them.
        const queues = round.map(pack.callbacks);
        while (queues.length > 0) {
          const at = turns.next().value % queues.length;
          queues[at].shift()!();
          if (queues[at].length === 0) queues.splice(at, 1);
        }
      }
      pack.finish(resources);
      expect(
        distinct(
          pack.violations.flatMap(({ rule, message }) =>
            [...message.matchAll(/\[finding (\w+)\]/g)].map(([, print]) => `${rule} ${print}`),
          ),
        ),
      ).toEqual(expected);
      for (const { rule } of pack.violations) seen.add(rule);
    },
    100,
  );
  const across = [
    "address-conflict",
    "address-unique",
    "address-pools",
    "cidr-overlap",
    "hostnames",
    "version-skew",
    "static-ip-capacity",
    "pod-capacity",
    "worker-count",
    "image-type",
    "references",
  ];
  expect([...seen]).toEqual(expect.arrayContaining(across));
});
