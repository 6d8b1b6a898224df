import fc from "fast-check";
import { expect, it } from "vitest";
import { rules, type Resource } from "../../lib";
import { looksAcross } from "../../lib/rule/rule";
import { Sensitive } from "../../lib/model/resource";
import { holds } from "../seeded";
import {
  baselineOf,
  DRIVERS,
  inFile,
  inStack,
  judge,
  knowing,
  metal,
  NODE,
  REPLICAS,
  under,
  verdicts,
  VIP,
} from "./support";

const ACROSS = rules.filter((rule) => looksAcross(rule) && rule.level !== "disabled");
const shuffled = <T>(items: T[]) => fc.shuffledSubarray(items, { minLength: items.length });

// Few names and addresses, so that files often hold the same resource, a namesake or a rival.
const declaration = fc.record({
  kind: fc.constantFrom("bareMetalAdminCluster", "bareMetalCluster", "bareMetalNodePool"),
  name: fc.constantFrom("a", "b"),
  project: fc.constantFrom("acme-fleet", "acme-fleet", "acme-lab", undefined),
  fate: fc.constantFrom("created", "kept", "kept", "destroyed", "forgotten"),
});
const file = fc.record({
  isState: fc.boolean(),
  declarations: fc.uniqueArray(declaration, { minLength: 1, maxLength: 4, selector: ({ kind, name }) => kind + name }),
});

/** What a resource holds follows from its name and project, so it does not matter which of its declarations counts. */
function resourcesIn({ isState, declarations }, at: number): Resource[] {
  return declarations.flatMap(({ kind, name, project, fate }) => {
    const address = name === "a" || project ? "10.40.0.1" : "10.40.0.2";
    const changes = {
      bareMetalAdminCluster: { [VIP]: address },
      bareMetalCluster: metal(name, name === "a" ? 1 : 2, {
        [VIP]: address,
        ...(project ? under("a", project) : { adminClusterMembership: "a" }),
      }),
      bareMetalNodePool: { bareMetalCluster: "a", [NODE]: address },
    }[kind];
    return inFile(
      `file-${at}`,
      { [kind]: { ...changes, name, project } },
      { id: `${kind}.${name}`, ...(isState ? { isState } : { fate }) },
    );
  });
}

it("accounts for every resource, and gives one verdict in any order of files", () => {
  const reasons = new Set<string>();
  const runs = fc
    .array(file, { minLength: 2, maxLength: 4 })
    .map((all) => all.map(resourcesIn))
    .chain((files) => fc.tuple(fc.constant(files), shuffled(files)));
  holds(
    runs,
    (orders) => {
      const given = new Map(orders[0].flat().map((one) => [`${one.file} ${one.id}`, one]));
      const leaves = ({ fate }: Resource) => fate === "destroyed" || fate === "forgotten";
      const [first, second] = orders.map((files) => {
        const { resources, unjudged, findings } = judge(ACROSS, files);
        const named = [
          ...resources.map(({ file, id }) => `${file} ${id}`),
          ...unjudged.map(({ file, resource }) => `${file} ${resource}`),
        ];
        expect(named.sort()).toEqual([...given.keys()].sort());

        for (const { file, resource, reason, by } of unjudged) {
          const one = given.get(`${file} ${resource}`)!;
          reasons.add(reason);
          expect(reason).toBe(leaves(one) ? one.fate : "superseded");
          if (reason !== "superseded") continue;
          const winner = given.get(`${by!.file} ${by!.resource}`)!;
          expect([winner.id, winner.props.project ?? one.props.project]).toEqual([
            one.id,
            one.props.project ?? winner.props.project,
          ]);
          if (!one.isState) expect([winner.isState, leaves(winner)]).toEqual([undefined, false]);
        }
        // A fault between two resources is shown on the later, so only the fault itself is compared.
        const faults = findings
          .filter(({ rule }) => rule !== "not-checked")
          .map(({ level, rule, fingerprint }) => `${level} ${rule} ${fingerprint}`);
        const isUnique = unjudged.every(({ reason }) => reason !== "superseded");
        return isUnique ? [...new Set(faults)].sort() : [];
      });
      expect(second).toEqual(first);
    },
    400,
  );
  expect([...reasons].sort()).toEqual(["destroyed", "forgotten", "superseded"]);
});

const plainOrSecret = (...values: unknown[]) =>
  fc.constantFrom(...values, ...values, ...values.map((one) => new Sensitive(one)));
const version = plainOrSecret("1.32.0-gke.1087", "1.35.600-gke.141", "1.36.100-gke.144");
const address = plainOrSecret("10.30.1.10", "10.30.2.12", "10.30.7.1", "192.168.0.7");
const some = (prefix: string, fields) =>
  fc
    .array(fc.record(fields), { minLength: 1, maxLength: 3 })
    .map((all) => all.map((one, at) => ({ ...one, name: `${prefix}-${at}` })));
const cluster = fc.constantFrom("user-0", "user-1");
const fleet = fc.oneof(
  fc.record({
    bareMetalAdminCluster: fc.record({ bareMetalVersion: version, [VIP]: address }),
    bareMetalCluster: some("user", {
      bareMetalVersion: version,
      [VIP]: address,
      annotations: fc.constantFrom(undefined, { team: "a" }),
    }),
    bareMetalNodePool: some("pool", {
      bareMetalCluster: cluster,
      [NODE]: address,
      annotations: fc.constantFrom(undefined, { team: "a" }),
    }),
  }),
  fc.record({
    vmwareAdminCluster: fc.record({ onPremVersion: version }),
    vmwareCluster: some("user", { onPremVersion: version }),
    vmwareNodePool: some("pool", {
      vmwareCluster: cluster,
      onPremVersion: version,
      [REPLICAS]: plainOrSecret(1, 3, 300),
      "config.imageType": plainOrSecret("cos", "cos_cgv2"),
    }),
  }),
);

it.each(DRIVERS)(
  "under %s, moving a resource into the inventory adds no violation, and loses none in silence",
  (_, run) => {
    const moves = fleet
      .map((scenario) => inStack("prod", scenario))
      .chain((all) => fc.tuple(fc.constant(all), fc.constantFrom(...all)));
    const outcomes = new Set<string>();
    holds(
      moves,
      ([all, moved]) => {
        const entry = { ...moved, id: moved.id.replace("prod", "other") };
        const before = run(
          ACROSS,
          all.map((one) => (one === moved ? entry : one)),
        ).findings;
        const after = run(
          ACROSS,
          all.filter((one) => one !== moved),
          knowing([entry]),
        ).findings;
        const involved = ({ resource, related }) => [resource, ...related.map((one) => one.resource)];
        const gaps = after.filter(({ rule }) => rule === "not-checked");
        const isLike = (a) => (b) => a.fingerprint === b.fingerprint;
        const saysSo = gaps.some(({ message }) =>
          new RegExp(`in the inventory entry of [a-z ]+"${moved.name}"`).test(message),
        );

        // A secret that is not stored drops out of a fault that several addresses make, which changes its fingerprint.
        for (const finding of after.filter((one) => !gaps.includes(one) && !before.some(isLike(one))))
          expect(saysSo && before.some(({ rule }) => rule === finding.rule), finding.message).toBe(true);
        for (const finding of before.filter((one) => involved(one).some((id) => id !== entry.id))) {
          const outcome = after.some(isLike(finding)) ? "kept" : saysSo ? "not checked" : "lost";
          expect(outcome, `${finding.rule}: ${finding.message}`).not.toBe("lost");
          outcomes.add(outcome);
        }
      },
      120,
    );
    expect([...outcomes].sort()).toEqual(["kept", "not checked"]);
  },
);

it.each(DRIVERS)(
  "under %s, a baseline of 30 clusters on one VIP waives any of them in any order, and no newcomer",
  (_, run) => {
    const on = (numbers: number[]) =>
      inStack("prod", { bareMetalCluster: numbers.map((at) => metal(`shop-${at}`, at, { [VIP]: "10.40.99.1" })) });
    const all = [...Array(30).keys()];
    const config = baselineOf("address-conflict", on(all));
    const blocked = (numbers: number[]) =>
      verdicts(run("address-conflict", on(numbers), config)).filter((one) => !one.startsWith("waived"));
    holds(
      fc.oneof(shuffled(all), fc.shuffledSubarray(all, { minLength: 20 })),
      (numbers) => expect(blocked(numbers)).toEqual([]),
      5,
    );
    expect(new Set(blocked([...all, 30]))).toEqual(new Set(["mandatory address-conflict shop-30"]));
    expect(blocked([30, ...all])).not.toEqual([]);
  },
);
