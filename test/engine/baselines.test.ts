import { describe, expect, it } from "vitest";
import { ruleById } from "../../lib";
import { whyIrreplaceable, withBaseline } from "../../lib/findings/baseline";
import { Sensitive } from "../../lib/model/resource";
import { sample } from "../../lib/testing";
import {
  baselineOf,
  DRIVERS,
  inStack,
  judge,
  knowing,
  messages,
  metal,
  now,
  pools,
  streamed,
  verdicts,
  VIP,
} from "./support";

const CAPACITY = "static-ip-capacity";
/** The sample has four static addresses. */
const workers = (...sizes) => inStack("prod", { vmwareCluster: {}, vmwareNodePool: pools(...sizes) });
const levels = (result) => verdicts(result).map((one) => one.split(" ")[0]);
const waiversIn = (config, rule = CAPACITY) => config[rule].waivers;

describe.each(DRIVERS)("a baseline under %s", (_, run) => {
  it("waives a shortfall that stays or shrinks, and blocks one that grows", () => {
    const config = baselineOf(CAPACITY, workers(6));
    expect([6, 4, 7].map((size) => levels(run(CAPACITY, workers(size), config)))).toEqual([
      ["waived"],
      ["waived"],
      ["mandatory"],
    ]);
    expect(messages(run(CAPACITY, workers(7), config))[0]).toMatch(
      / It has grown since its waiver, which says: In the baseline of 2026-12-01\.$/,
    );
  });

  it("waives fewer shared nodes, and blocks one more", () => {
    const sharing = (amount) => {
      const nodeConfigs = Array.from({ length: amount }, (_, at) => ({ nodeIp: `10.40.9.${at + 1}` }));
      const bareMetalNodePool = ["a", "b"].map((name) => ({
        name,
        bareMetalCluster: name,
        nodePoolConfig: { nodeConfigs },
      }));
      return inStack("prod", { bareMetalCluster: [metal("a", 1), metal("b", 2)], bareMetalNodePool });
    };
    const config = baselineOf("address-conflict", sharing(6));
    expect(levels(run("address-conflict", sharing(5), config))).toEqual(["waived"]);
    expect(levels(run("address-conflict", sharing(2), config))).toEqual(["waived", "waived"]);
    expect(run("address-conflict", sharing(7), config).findings).toMatchObject([
      { level: "mandatory", message: expect.stringContaining("It has grown") },
    ]);
  });

  it("blocks a second taint with the same bad value", () => {
    const bad = { key: "gpu", effect: "NoExecute" };
    const tainted = (...taints) => inStack("prod", { vmwareNodePool: { "config.taints": taints } });
    const after = (old, ...taints) =>
      levels(run("taint-effect", tainted(...taints), baselineOf("taint-effect", tainted(...old)))).sort();
    expect(after([bad], { key: "a", effect: "NO_EXECUTE" }, bad)).toEqual(["waived"]);
    expect(after([bad], bad, bad)).toEqual(["mandatory", "waived"]);
    expect(after([bad], bad, { ...bad, key: "tpu" })).toEqual(["mandatory", "waived"]);
    expect(after([bad, bad], bad, bad, bad)).toEqual(["mandatory", "waived", "waived"]);
  });

  it("blocks another jump to the same version", () => {
    const cluster = (onPremVersion) => inStack("prod", { vmwareCluster: { onPremVersion } }, { isState: true });
    const config = baselineOf("upgrade-path", cluster("1.33.0"), knowing(cluster("1.34.0")));
    const from = (version) =>
      levels(run("upgrade-path", cluster("1.33.0"), { ...config, ...knowing(cluster(version)) }));
    expect([from("1.34.0"), from("1.35.0")]).toEqual([["waived"], ["mandatory"]]);
  });

  it("of the first release, without extents, waives its fingerprint at any size", () => {
    const [{ resource, finding, reason }] = waiversIn(baselineOf(CAPACITY, workers(4)));
    expect(levels(run(CAPACITY, workers(20), { [CAPACITY]: { waivers: [{ resource, finding, reason }] } }))).toEqual([
      "waived",
    ]);
  });
});

it("blocks the pool with which a sum outgrows its waiver, and no pool after it", () => {
  const { findings } = streamed(CAPACITY, workers(4, 1, 1, 1), baselineOf(CAPACITY, workers(5)));
  expect(verdicts(findings)).toEqual([`waived ${CAPACITY} pool-1`, `mandatory ${CAPACITY} pool-3`]);
});

it("holds for three clusters on one VIP whichever two remain, and uses the waivers that it needs", () => {
  const on = (...names) =>
    inStack("prod", { bareMetalCluster: names.map((name, at) => metal(name, at, { [VIP]: "10.40.99.1" })) });
  const config = baselineOf("address-conflict", on("a", "b", "c"));
  const [ab, ac, bc] = waiversIn(config, "address-conflict");
  expect(judge("address-conflict", on("c", "b"), config).unusedWaivers).toEqual([]);
  const moved = inStack("prod", { bareMetalCluster: metal("a", 7) });
  expect(judge("address-conflict", [on("c", "b"), moved], config).unusedWaivers).toMatchObject([ab, ac]);
  expect(judge("address-conflict", on("b", "c"), { "address-conflict": { waivers: [ab, ac] } })).toMatchObject({
    findings: [{ level: "advisory" }],
    unusedWaivers: [],
  });
  const grown = judge("address-conflict", [on("d", "c"), moved, inStack("prod", { bareMetalCluster: metal("b", 8) })], {
    "address-conflict": { waivers: [ab, bc] },
  });
  expect(grown).toMatchObject({ findings: [{ level: "mandatory" }], unusedWaivers: [ab] });
});

it("stores no amount that would give a secret away, not even in a hash", () => {
  const secret = (size) => workers(new Sensitive(size));
  const config = baselineOf(CAPACITY, secret(9));
  expect(waiversIn(config)[0]).not.toHaveProperty("amount");
  expect(baselineOf(CAPACITY, secret(10))).toEqual(config);
  expect(levels(judge(CAPACITY, secret(9), config))).toEqual(["waived"]);
});

it("waives a smaller miss at another value, and not a miss of another kind", () => {
  const skewed = (onPremVersion) => inStack("prod", { vmwareAdminCluster: {}, vmwareCluster: { onPremVersion } });
  const config = baselineOf("version-skew", skewed("1.31.0"));
  expect(
    ["1.32.0", "1.30.0", "1.36.0"].flatMap((version) => levels(judge("version-skew", skewed(version), config))),
  ).toEqual(["waived", "mandatory", "mandatory"]);
});

it("holds only in the stack and until the day that a user adds to it", () => {
  const [waiver] = waiversIn(baselineOf(CAPACITY, workers(5)));
  const limited = (limit) =>
    judge(CAPACITY, workers(5), { [CAPACITY]: { waivers: [{ ...waiver, ...limit }] } }).findings[0];
  expect(limited({ stack: "prod", expires: "2026-12-01" }).waiver).toEqual({
    reason: waiver.reason,
    expires: "2026-12-01",
  });
  expect(limited({ stack: "dev" }).message).toMatch(/fewer workers\.$/);
  expect(limited({ expires: "2026-11-30" })).toMatchObject({ level: "mandatory", waiverExpired: "2026-11-30" });
});

describe("writing a baseline", () => {
  const own = { resource: "other", reason: "Agreed." };

  it("adds a waiver with the extent, after those that are there", () => {
    const [{ fingerprint }] = judge(CAPACITY, workers(6)).findings;
    expect(baselineOf(`${CAPACITY} names`, workers(6), { [CAPACITY]: { waivers: [own] } })).toEqual({
      [CAPACITY]: {
        waivers: [
          own,
          {
            resource: "vsphere-apps",
            finding: fingerprint,
            reason: "In the baseline of 2026-12-01.",
            covers: [expect.stringMatching(/^[\da-f]{12}$/)],
            about: Array(2).fill(expect.stringMatching(/^[\da-f]{8}$/)),
            amount: 3,
            needs: [],
          },
        ],
      },
    });
  });

  it("changes nothing the second time, and replaces a waiver that was outgrown", () => {
    const config = baselineOf(CAPACITY, workers(6));
    expect(baselineOf(CAPACITY, workers(5), config)).toEqual(config);
    expect(waiversIn(baselineOf(CAPACITY, workers(8), config))).toEqual([{ ...waiversIn(config)[0], amount: 5 }]);
  });

  it.each([{ reason: "Agreed." }, { stack: "prod" }, { expires: "2027-01-01" }])(
    "keeps an outgrown waiver that a user gave %j",
    (edit) => {
      const edited = { ...waiversIn(baselineOf(CAPACITY, workers(6)))[0], ...edit };
      expect(waiversIn(baselineOf(CAPACITY, workers(8), { [CAPACITY]: { waivers: [edited] } }))).toMatchObject([
        edited,
        { amount: 5 },
      ]);
    },
  );

  it("stores the larger amount of two findings with one fingerprint", () => {
    const none = { project: undefined, adminClusterMembership: "a" };
    const stack = (file, size) =>
      inStack(file, { vmwareCluster: none, vmwareNodePool: { ...pools(size)[0], project: undefined } }, { file });
    for (const sizes of [
      [5, 9],
      [9, 5],
    ])
      expect(waiversIn(baselineOf(CAPACITY, [stack("a", sizes[0]), stack("b", sizes[1])]))).toMatchObject([
        { amount: 6 },
      ]);
  });

  it("never renews a waiver that has expired", () => {
    const config = {
      [CAPACITY]: { waivers: [{ resource: "vsphere-*", reason: "Until spring.", expires: "2026-04-01" }] },
    };
    expect(baselineOf(CAPACITY, workers(6), config)).toEqual(config);
  });

  it("waives no fault in the config", () => {
    const config = { "control-plane-ha": { minReplicas: "many" } };
    expect(baselineOf("control-plane-ha", workers(3), config)).toEqual(config);
  });

  it("waives a finding about the whole run, on whichever resource it shows", () => {
    const config = baselineOf("fleet", workers(3), { fleet: { ...knowing().fleet, maxAgeDays: 1 } });
    expect(waiversIn(config, "fleet")).toMatchObject([{ resource: "*", covers: [expect.any(String)] }]);
    expect(levels(judge("fleet", inStack("prod", { bareMetalCluster: {} }), config))).toEqual(["waived"]);
  });

  it("writes the levels that Pulumi needs", () => {
    const rules = ["cidr-private", "cidr-overlap", "new-cluster", "names"].map(ruleById);
    const config = { "new-cluster": { waivers: [own] }, names: "advisory" };
    expect(
      withBaseline(rules, config, { config, profile: "lab", now, findings: [], behind: { extentOf: () => undefined } }),
    ).toEqual({
      "cidr-private": { enforcementLevel: "advisory" },
      "new-cluster": { waivers: [own] },
      names: { enforcementLevel: "advisory" },
    });
  });

  it("tells apart changes of two clusters from one value", () => {
    const change = (name, from) =>
      inStack(
        "prod",
        { vmwareCluster: { name, onPremVersion: "1.33.0" } },
        { previous: sample("vmwareCluster", { name, onPremVersion: from }) },
      );
    const config = baselineOf("upgrade-path", [change("a", "1.34.0"), change("b", "1.35.0")]);
    expect(levels(judge("upgrade-path", [change("a", "1.35.0"), change("b", "1.35.0")], config))).toEqual([
      "mandatory",
      "waived",
    ]);
  });
});

describe("a file that a baseline would replace", () => {
  const HA = "control-plane-ha";
  const generated = { resource: "a", finding: "1", reason: "In the baseline of 2026-01-01." };
  const own = { resource: "a", reason: "Agreed." };
  const waiving = (...waivers) => ({ [HA]: { waivers } });
  const why = (file, config) =>
    whyIrreplaceable(file, ["names", HA].map(ruleById), { config, profile: "production", now });

  it("is refused when it is no config", () => {
    expect(why({ all: "advisory", names: "advisory", scripts: {} }, {})).toBe(
      'is no config of this pack, since "scripts" is no rule; name another file',
    );
  });

  it.each([
    ["nothing", {}, {}],
    ["an earlier baseline", waiving(generated), {}],
    ["the default level", { [HA]: "mandatory" }, { [HA]: "advisory" }],
    [
      "what the config has too",
      { all: "advisory", [HA]: { minReplicas: 1, waivers: [own] } },
      { all: "advisory", [HA]: { minReplicas: 1, waivers: [generated, own] } },
    ],
    [
      "what an earlier baseline took from the config",
      { [HA]: { enforcementLevel: "advisory", minReplicas: 1, waivers: [own, generated] } },
      { names: "advisory" },
    ],
  ])("may hold %s", (_, file, config) => expect(why(file, config)).toBeUndefined());

  it.each([
    ["a user's waiver", waiving(generated, own), {}],
    ["a waiver that the config lacks", waiving(own), waiving({ ...own, resource: "b" })],
    ["a waiver without a reason", waiving({ resource: "a" }), {}],
    ["a level", { [HA]: "advisory" }, {}],
    ["an option", { [HA]: { minReplicas: 1, waivers: [] } }, { [HA]: { minReplicas: 2 } }],
    ["an expired waiver", waiving({ ...generated, expires: "2026-11-30" }), { names: "advisory" }],
  ])("may not lose %s", (_, file, config) => {
    expect(why(file, config)).toBe(`its settings for ${HA} would be lost; give it as --config too, or delete it`);
  });
});
