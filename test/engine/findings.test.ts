import { describe, expect, it } from "vitest";
import { defineRule, ruleById } from "../../lib";
import { Sensitive, UNREADABLE } from "../../lib/model/resource";
import { sample, unknown } from "../../lib/testing";
import {
  baselineOf,
  DRIVERS,
  inFile,
  inStack,
  judge,
  knowing,
  messages,
  metal,
  pools,
  under,
  verdicts,
  VIP,
} from "./support";

const custom = (checks, level = "mandatory") => [
  defineRule({
    ...ruleById("names"),
    id: "own",
    fix: "Mend it.",
    level,
    resource: undefined,
    namesake: undefined,
    ...checks,
  }),
];
const cluster = (changes = {}, more = {}) => inFile("plan", { vmwareCluster: changes }, more);
const about = (details, level?) =>
  custom({ cluster: ({ name }, { report }) => report(name, "it is odd", details) }, level);

it("makes a whole finding of a report", () => {
  const rule = custom({
    cluster: ({ name, location }, { report }) => report(name, "it is odd", { related: [name, location] }),
  });
  expect(judge(rule, cluster()).findings).toStrictEqual([
    {
      rule: "own",
      level: "mandatory",
      severity: "medium",
      resource: "vsphere-apps",
      path: "name",
      message: "it is odd. Mend it.",
      fix: "Mend it.",
      fingerprint: "9eb106f18d7f",
      related: [{ resource: "vsphere-apps", path: "location", file: "plan" }],
      waiveAs: "vsphere-apps",
      file: "plan",
    },
  ]);
  expect(judge(rule, inStack("prod", { vmwareCluster: {} })).findings[0]).not.toHaveProperty("file");
});

it.each([
  [true, "mandatory", "it is odd. Mend it."],
  ["it may be even", "mandatory", "it is odd. Mend it. This only warns: it may be even."],
  ["it may be even", "advisory", "it is odd. Mend it."],
])("only warns when the doubt is %j and the rule is %s", (doubtful, level, message) => {
  expect(judge(about({ doubtful }, level), cluster()).findings).toMatchObject([
    { level: "advisory", doubtful: true, message },
  ]);
});

it("offers the name in the program for a waiver where the cloud name is generated or secret", () => {
  const names = ["shop-1a2b3c4", new Sensitive("hush")].flatMap(
    (name) => judge(about({}), inStack("prod", { vmwareCluster: { name } }, { name: "shop" })).findings,
  );
  expect(names.map(({ waiveAs }) => waiveAs)).toEqual(["shop", "shop"]);
  expect(names[1].message).toMatch(/^breaks this rule: .* withheld, since name is sensitive\. Mend it\.$/);
});

it("sorts findings by resource, file, rule, path and fingerprint", () => {
  const checks = {
    cluster({ name, location }, { report }) {
      for (const field of [name, location]) for (const aspect of ["a", "b", "c"]) report(field, "", { aspect });
    },
  };
  const rules = [...custom(checks), ...custom({ ...checks, id: "earlier" })];
  const resources = [
    ["y", "b"],
    ["x", "b"],
    ["y", "a"],
  ].flatMap(([id, file], at) => cluster({ name: `n${at}` }, { id, file }));
  const keys = judge(rules, resources).findings.map(({ resource, file, rule, path, fingerprint }) =>
    [resource, file, rule, path, fingerprint].join(" "),
  );
  expect(keys).toHaveLength(36);
  expect(keys).toEqual(keys.toSorted());
});

describe("what users store", () => {
  const print = (changes, pick, details = {}) =>
    judge(
      custom({ resource: (model, { report }) => report(pick(model), "", details) }),
      inFile("a", { vmwareAdminCluster: changes }),
    ).findings[0].fingerprint;
  const version = (onPremVersion) => print({ onPremVersion }, (model) => model.version);

  it("stays as it is", () => {
    const prints = [
      print({}, ({ root }) => root),
      print({}, ({ root }) => root, { oncePerRun: true, aspect: "a" }),
      print({}, ({ loadBalancer }) => loadBalancer.controlPlaneVip),
      print({}, ({ network }) => network.podRanges.items[0]),
      print({}, ({ controlPlane }) => controlPlane.replicas),
      ...["latest", "", unknown, {}, "a@b", "://a@b", "https://a:b@c", "https://@c", "a@https://c", "x".repeat(90)].map(
        version,
      ),
    ];
    expect(prints).toEqual([
      ..."8133f37af1bc 74b0ff4572a4 4f2da6752e06 f27ac392824c 9217254fa926".split(" "),
      ..."60563a30d572 bc5e9acd2d44 bc5e9acd2d44 bc5e9acd2d44 323e7c57bf76".split(" "),
      ..."e09c5c359a3e bff288788281 bff288788281 2dbfa719b508 b86a0b2901d7".split(" "),
    ]);
  });

  it("holds no credential", () => {
    expect(version("https://robot:old@example.com")).toBe(version("https://robot:new@example.com"));
  });

  it("stays as it is in a baseline too", () => {
    const rule = custom({
      change({ name, version }, before, { report }) {
        report(version, "", { related: [name], was: [before.version], aspect: "a" });
        report(name, "", { oncePerRun: true });
      },
    });
    expect(
      baselineOf(rule, cluster({}, { previous: sample("vmwareCluster") }))
        .own.waivers.map(({ covers }) => covers)
        .join(" "),
    ).toBe("fa58f69664fa 3a847e5e6ac1,8e9ec9b6f28a,fe233a593f86");
  });
});

describe("what cannot be read", () => {
  const HA = "control-plane-ha";
  const REPLICAS = "controlPlaneNode.replicas";

  it.each([
    [unknown, "is unknown until apply. Give plain values where you can."],
    [UNREADABLE, "is an encrypted or masked secret. Check this by other means, or remove the cause."],
    ["many", "is malformed. Check this by other means, or remove the cause."],
  ])("is named with its cause, case %#", (value, why) => {
    const rule = custom({ cluster: ({ controlPlane }) => void controlPlane.replicas.known });
    expect(messages(judge(rule, cluster({ [REPLICAS]: value })))).toEqual([`not checked by own: ${REPLICAS} ${why}`]);
  });

  it("makes one finding for all rules and fields, in order", () => {
    const { findings } = judge(`names ${HA}`, cluster({ name: unknown, [REPLICAS]: UNREADABLE }), {
      "not-checked": "mandatory",
    });
    expect(findings).toMatchObject([{ level: "mandatory", path: REPLICAS, related: [{ path: "name" }] }]);
    expect(findings[0].message).toBe(
      `not checked by ${HA} and names: ${REPLICAS} is an encrypted or masked secret and name is unknown until apply. Give plain values where you can.`,
    );
  });

  it("is missing, or not declared", () => {
    expect(messages(judge("cidr-overlap", cluster({ "networkConfig.podAddressCidrBlocks": [null] })))).toEqual([
      expect.stringContaining("podAddressCidrBlocks[0] is missing."),
    ]);
    expect(messages(judge("cidr-overlap", cluster({ networkConfig: undefined })))).toEqual([
      expect.stringContaining("networkConfig is not declared."),
    ]);
  });

  it("counts in the previous state only when it is a secret", () => {
    const after = (onPremVersion) =>
      messages(judge("upgrade-path", cluster({}, { previous: sample("vmwareCluster", { onPremVersion }) })));
    expect(after(UNREADABLE)).toEqual([
      expect.stringContaining("onPremVersion is an encrypted or masked secret in the previous state."),
    ]);
    expect(after("latest")).toEqual([]);
  });

  it("is an address only for a rule that looks for clashes", () => {
    const rules = (id) => verdicts(judge(id, cluster({ [VIP]: unknown })));
    expect([rules("address-conflict"), rules("version-skew")]).toEqual([["advisory not-checked vsphere-apps"], []]);
  });

  it("is the existence of a resource with a for_each, which is linked to nothing", () => {
    const scenario = { vmwareCluster: {}, vmwareNodePool: pools(9) };
    for (const at of [0, 1]) {
      const resources = inFile("a", scenario).map((one, index) => ({ ...one, conditional: index === at }));
      expect(messages(judge("static-ip-capacity", resources))).toEqual([
        expect.stringContaining("its count or for_each means that it may not exist"),
      ]);
    }
  });

  it("does not make a finding withhold its values", () => {
    const rule = custom({ cluster: ({ name, version }, { report }) => report(name, `${version.known}`) });
    expect(messages(judge(rule, cluster({ onPremVersion: unknown })))).toContain("undefined. Mend it.");
  });
});

it("hides a secret address that a rule only read, and keeps the message", () => {
  const rule = custom({
    cluster: ({ name, loadBalancer }, { report }) => report(name, `at ${loadBalancer.controlPlaneVip.known}`),
  });
  expect(messages(judge(rule, cluster({ [VIP]: new Sensitive("10.20.2.10") })))).toEqual(["at (sensitive). Mend it."]);
});

it("calls each check for its own kind of resource and fate", () => {
  const calls: string[] = [];
  const checks = Object.fromEntries(
    [
      "resource",
      "cluster",
      "pool",
      "poolOf",
      "userOf",
      "totals",
      "finalTotals",
      "creation",
      "change",
      "deletion",
      "strayPool",
    ].map((name) => [name, (model) => void calls.push(`${name} ${model.kind}`)]),
  );
  const [admin, user, pool] = inFile("a", { vmwareAdminCluster: {}, vmwareCluster: {}, vmwareNodePool: {} });
  judge(custom(checks), [admin, { ...user, previous: user.props }, { ...pool, fate: "created" }]);
  expect([...new Set(calls)].sort()).toEqual([
    ...["change user", "cluster admin", "cluster user", "creation pool", "finalTotals admin", "finalTotals user"],
    ...[
      "pool pool",
      "poolOf pool",
      "resource admin",
      "resource pool",
      "resource user",
      "totals admin",
      "totals user",
      "userOf user",
    ],
  ]);
});

describe.each(DRIVERS)("a family under %s", (_, run) => {
  const familyOf = (...resources) => {
    const families = {};
    const replicas = (pool) => pool.replicas.known;
    const finalTotals = ({ kind }, family) => {
      const { atLeast, exact, terms } = family.sum(replicas);
      families[kind] = [
        family.pools,
        family.userClusters,
        atLeast,
        exact,
        terms.map(({ pool, amount }) => `${pool.name.known}=${amount}`).join(),
      ];
    };
    run(custom({ finalTotals }), resources);
    return families;
  };

  it("has its counts, its sum and the four largest terms, however the pools spell their cluster", () => {
    const vmwareNodePool = pools(1, 5, 0, 2, 5, 7).map((one, at) => (at % 2 ? { ...one, location: undefined } : one));
    for (const order of [vmwareNodePool, vmwareNodePool.toReversed()]) {
      expect(familyOf(inStack("a", { vmwareAdminCluster: {}, vmwareCluster: {}, vmwareNodePool: order }))).toEqual({
        admin: [0, 1, 0, 0, ""],
        user: [6, 0, 20, 20, "pool-6=7,pool-2=5,pool-5=5,pool-4=2"],
      });
    }
  });

  it("has only a lower bound while a pool cannot be measured", () => {
    expect(familyOf(inStack("a", { vmwareCluster: {}, vmwareNodePool: pools(unknown, 0, 2) }))).toEqual({
      user: [3, 0, 2, undefined, "pool-3=2"],
    });
  });
});

describe("sites", () => {
  const fleet = inFile("a", {
    bareMetalAdminCluster: { name: "north" },
    bareMetalCluster: [
      metal("a", 1, under("north")),
      metal("b", 2, under("south")),
      metal("c", 3, { adminClusterMembership: new Sensitive("hush") }),
    ],
    bareMetalNodePool: [{ bareMetalCluster: "a" }, { name: "stray", bareMetalCluster: "gone" }],
  });
  const sitesOf = (config) =>
    judge("names", fleet, config)
      .sites()
      .map(({ names, models }) => `${names}: ${models.map(({ name }) => name.known)}`);

  it("list their admin clusters and members, and leave out those of the inventory alone", () => {
    expect(
      sitesOf(knowing(inStack("lab", { vmwareCluster: {}, bareMetalCluster: metal("d", 4, under("south")) }))),
    ).toEqual(["south: d,b", "north: north,a,metal-workers", ": c", ": stray"]);
  });

  it("are joined by the option, which does not apply to a pool's cluster", () => {
    const sites = [
      ["north", "x", "y"],
      ["south", "z"],
      ["z", "y", "gone"],
    ];
    expect(sitesOf({ fleet: { sites } })).toEqual(["north,south: north,a,b,metal-workers", ": c", ": stray"]);
  });

  it("get a note for a joined admin cluster that is not in sight", () => {
    expect(
      judge("names", fleet, {
        fleet: {
          sites: [
            ["north", "suoth"],
            ["east", "west"],
          ],
        },
      }).notes,
    ).toEqual(['The option sites names "suoth", which is not in sight, so its addresses were not compared.']);
  });
});

describe("clashes", () => {
  const pairs = (scenario) => {
    const found = new Set<string>();
    const clash = ({ earlier, later, sameCluster }) =>
      void found.add(`${earlier.name.known} ${later.name.known}${sameCluster ? " within" : ""}`);
    judge(custom({ clash }), inFile("a", scenario));
    return [...found];
  };

  it("are between an address and a range in either order, and not between two ranges", () => {
    const inRange = { [VIP]: "192.168.0.9", "networkConfig.islandModeCidr.podAddressCidrBlocks": ["172.16.0.0/16"] };
    expect(pairs({ bareMetalCluster: [metal("a", 1), metal("b", 2, inRange), metal("c", 3)] })).toEqual(["a b", "b c"]);
    for (const order of [
      [metal("a", 1), metal("b", 2, inRange)],
      [metal("b", 2, inRange), metal("a", 1)],
    ])
      expect(verdicts(DRIVERS[1][1]("cidr-overlap", inStack("prod", { bareMetalCluster: order })))).toHaveLength(1);
  });

  it("are between hostnames in any case, where they are given", () => {
    const host = (hostname) => ({ "networkConfig.haControlPlaneConfig.controlPlaneIpBlock.ips.0.hostname": hostname });
    expect(pairs({ vmwareAdminCluster: host("APPS-cp-1"), vmwareCluster: {} })).toEqual(["vsphere-admin vsphere-apps"]);
    const bare = { "networkConfig.staticIpConfig.ipBlocks.0.ips.0.hostname": undefined };
    expect(pairs({ vmwareAdminCluster: host(undefined), vmwareCluster: bare })).toEqual([]);
  });

  it("are within a cluster for its own pools", () => {
    const bareMetalNodePool = [
      { name: "p", bareMetalCluster: "a" },
      { name: "q", bareMetalCluster: "a" },
      { name: "r", bareMetalCluster: "b" },
    ];
    expect(pairs({ bareMetalCluster: [metal("a", 1), metal("b", 2)], bareMetalNodePool }).sort()).toEqual([
      "p q within",
      "p r",
      "q r",
    ]);
  });

  it("are limited for one address, and still found for the next", () => {
    const crowd = Array.from({ length: 27 }, (_, at) => metal(`c${at}`, at, { [VIP]: "10.40.0.1" }));
    const last = metal("last", 99, { [VIP]: "10.40.0.1", "loadBalancer.vipConfig.ingressVip": "10.40.98.12" });
    const { onArrival } = DRIVERS[1][1](
      "address-conflict",
      inStack("prod", { bareMetalCluster: [...crowd, metal("x", 98), last] }),
    );
    expect(onArrival.filter(({ waiveAs }) => waiveAs === "last")).toHaveLength(26);
  });
});

it("blocks for a gap when a mere doubt stands beside it", () => {
  const config = {
    ...knowing(inStack("lab", { vmwareCluster: { onPremVersion: unknown } })),
    "not-checked": "mandatory",
  };
  const { findings } = judge(
    "upgrade-path control-plane-ha",
    cluster({ "controlPlaneNode.replicas": unknown }),
    config,
  );
  expect(findings).toMatchObject([
    { level: "mandatory", message: expect.stringMatching(/^not checked by control-plane-ha and upgrade-path/) },
  ]);
});

it("names the rules that went without in order, and keeps a gap that a finding points at", () => {
  const reading = (id, pick) =>
    custom({ id, cluster: (model, { report }) => pick(model).known ?? report(pick(model), "odd") });
  const rules = [...reading("z", ({ location }) => location), ...reading("a", ({ name }) => name)];
  expect(messages(judge(rules, cluster({ location: unknown, name: unknown })))).toContainEqual(
    expect.stringMatching(/^not checked by a and z: location/),
  );
});

it("shows a fault between two resources at the field of the one that it is shown on", () => {
  const [admin, user] = inStack("prod", { vmwareAdminCluster: {}, vmwareCluster: { onPremVersion: "1.36.0" } });
  expect(DRIVERS[1][1]("version-skew", [user, admin]).findings).toMatchObject([
    {
      resource: admin.id,
      related: [{ resource: user.id }],
      message: expect.stringMatching(/^in user cluster "vsphere-apps", onPremVersion: /),
    },
  ]);
});

it("shows no report that is about an entry alone", () => {
  const rule = custom({ userOf: (_, admin, { report }) => report(admin.name, "odd") });
  expect(judge(rule, cluster(), knowing(inStack("lab", { vmwareAdminCluster: {} }))).findings).toEqual([]);
});

it.each(DRIVERS)("keeps two like reports of one resource under %s", (_, run) => {
  const rule = custom({ cluster: ({ name }, { report }) => ["odd", "long"].forEach((what) => report(name, what)) });
  expect(messages(run(rule, inStack("prod", { vmwareCluster: {} })))).toEqual(["odd. Mend it.", "long. Mend it."]);
});

it("blocks on a resource without inputs where not-checked does", () => {
  expect(verdicts(judge("names", cluster({}, { props: {} }), { "not-checked": "mandatory" }))).toEqual([
    "mandatory not-checked vsphere-apps",
  ]);
});
