import { describe, expect, it } from "vitest";
import { defineRule, ruleById } from "../../lib";
import { Sensitive } from "../../lib/model/resource";
import { unknown } from "../../lib/testing";
import {
  inFile,
  inStack,
  judge,
  knowing,
  messages,
  metal,
  NO_PROJECT,
  notesOnDuplicates,
  NODE,
  pools,
  streamed,
  under,
  verdicts,
  VIP,
} from "./support";

const CAPACITY = "static-ip-capacity";
const pathIn = (project) => `projects/${project}/locations/us-west1/vmwareClusters/vsphere-apps`;
const BARE = { adminClusterMembership: "vsphere-admin" };
const quiet = { "not-checked": "disabled" };

it.each([
  ["the cluster's project is unknown", { ...BARE, project: unknown }, {}, false],
  ["its membership gives that project", { project: unknown }, {}, true],
  ["its membership gives a number", { project: unknown, ...under("a", "42") }, {}, true],
  ["the cluster's location is unknown", { location: unknown }, {}, false],
  ["the cluster's location is left out", { location: undefined }, {}, true],
  ["the pool's project is unknown", {}, { project: unknown }, false],
  ["the pool's location is unknown", {}, { location: unknown }, false],
  ["a path gives both", {}, { project: unknown, location: unknown, vmwareCluster: pathIn("acme-fleet") }, true],
  ["both give one project number", { ...BARE, project: "42" }, { project: "42" }, true],
  ["they give two project numbers", { ...BARE, project: "42" }, { project: "43" }, false],
  ["a path has a number, beside the ID", under("a", "42"), { project: undefined, vmwareCluster: pathIn("43") }, true],
  [
    "the pool has an ID, and the cluster only a number",
    { ...BARE, project: "42" },
    { vmwareCluster: pathIn("43") },
    true,
  ],
  [
    "a path has an ID, and both have numbers",
    { ...BARE, project: "42" },
    { project: "43", vmwareCluster: pathIn("acme-fleet") },
    true,
  ],
])("a pool is linked only where that is no guess: %s", (_, cluster, pool, linked) => {
  const resources = inFile("a", { vmwareCluster: cluster, vmwareNodePool: { ...pools(9)[0], ...pool } });
  expect(verdicts(judge(CAPACITY, resources, quiet))).toEqual(linked ? [`mandatory ${CAPACITY} vsphere-apps`] : []);
});

it("links a cluster whose id gives its unknown location, and a pool whose name is unknown", () => {
  const cluster = inFile("a", { vmwareCluster: { location: unknown } }, { cloud: { location: "us-west1" } });
  expect(verdicts(judge(CAPACITY, [cluster, inFile("a", { vmwareNodePool: pools(9) })], quiet))).toHaveLength(1);
  expect(judge(CAPACITY, inFile("a", { vmwareCluster: {}, vmwareNodePool: { name: unknown } })).findings).toEqual([]);
});

it.each([
  ["in another region", {}, under("metal-admin", "acme-fleet", "europe-west1"), 0],
  ["under another project number", { project: "42" }, under("metal-admin", "43"), 0],
  ["under the same number", { project: "42" }, under("metal-admin", "42"), 1],
  ["by ID, beside its own number", { project: "42" }, { project: "43" }, 1],
])("a user cluster finds its admin cluster, or not, %s", (_, admin, user, found) => {
  const resources = inFile("a", {
    bareMetalAdminCluster: admin,
    bareMetalCluster: { ...user, bareMetalVersion: "1.36.0" },
  });
  expect(judge("version-skew", resources).findings).toHaveLength(found);
});

describe("namesakes", () => {
  const shop = (file, kind, changes = {}) => inFile(file, { [kind]: { name: "shop", ...changes } }, { id: kind });
  const found = (files, a, b = a) =>
    judge("names", [shop(files[0], "vmwareCluster", a), shop(files[1], "bareMetalCluster", b)]).findings.length;
  const numbered = (project) => ({ ...NO_PROJECT, project });

  it("are in one project, or in one file that names none", () => {
    expect([found("ab", {}), found("ab", numbered("42")), found("aa", NO_PROJECT)]).toEqual([1, 1, 1]);
    expect([
      found("aa", {}, { project: "acme-lab" }),
      found("aa", numbered("42"), numbered("43")),
      found("ab", NO_PROJECT),
    ]).toEqual([0, 0, 0]);
  });

  it("are user clusters", () => {
    expect(judge("names", [shop("a", "vmwareAdminCluster"), shop("a", "vmwareCluster")]).findings).toEqual([]);
  });

  it("are each compared with a limited number", () => {
    const { onArrival } = streamed("names", inStack("a", { bareMetalCluster: Array(27).fill({ name: "shop" }) }));
    expect(onArrival.filter(({ resource }) => resource.endsWith("shop-27"))).toHaveLength(25);
  });
});

describe("a name that several inputs use", () => {
  const none = { project: undefined };
  const cluster = { vmwareCluster: { ...none, ...BARE } };
  const sized = (...sizes) => pools(...sizes).map((one) => ({ ...one, ...none }));

  it("stands for the stack's own cluster, from its arrival on", () => {
    const config = { ...knowing(inStack("lab", cluster), inStack("dev", cluster)), ...quiet };
    const [own, first, second] = inStack("prod", { ...cluster, vmwareNodePool: sized(2, 2) });
    expect(verdicts(streamed(CAPACITY, [first, own, second], config))).toEqual([`mandatory ${CAPACITY} pool-2`]);
  });

  it("stands for none when the pool's own file has it twice", () => {
    const twice = inFile("a", {
      vmwareCluster: [cluster.vmwareCluster, cluster.vmwareCluster],
      vmwareNodePool: sized(9),
    });
    expect(verdicts(judge(CAPACITY, [twice, inFile("b", cluster)]))).toEqual(["advisory not-checked pool-1"]);
  });

  it("does not count a pool twice", () => {
    const other = inFile("a", { vmwareCluster: { project: "acme-lab" } }, { id: "lab" });
    expect(judge(CAPACITY, [other, inFile("a", { vmwareCluster: {}, vmwareNodePool: {} })]).findings).toEqual([]);
  });

  it("counts a twin once that arrives after a sum was made", () => {
    const config = { ...knowing(inStack("lab", { vmwareNodePool: sized(3) })), ...quiet };
    expect(streamed(CAPACITY, inStack("prod", { ...cluster, vmwareNodePool: sized(3) }), config).findings).toEqual([]);
  });

  it("is one input for each line of a file", () => {
    const line = (file, part) => inFile(file, cluster, { part });
    expect(notesOnDuplicates(judge("names", [line("a", 1), line("a", 2), line("b", 1)]))).toHaveLength(2);
  });
});

it("calls no pool stray whose cluster is in sight, or is one of several", () => {
  const elsewhere = { name: "metal-apps", location: "us-east1" };
  for (const bareMetalCluster of [
    [{}, elsewhere],
    [{}, {}, elsewhere],
  ])
    expect(judge("references", inFile("a", { bareMetalCluster, bareMetalNodePool: {} }), quiet).findings).toEqual([]);
  expect(
    judge(
      "references",
      inFile("a", {
        bareMetalAdminCluster: { location: "us-east1" },
        bareMetalNodePool: { bareMetalCluster: unknown },
      }),
      quiet,
    ).findings,
  ).toEqual([]);
});

it("places an inventory's pool in the site of the cluster that arrives later", () => {
  const config = knowing(inStack("pools", { bareMetalNodePool: { [NODE]: "10.40.1.10" } }));
  const resources = inStack("prod", { bareMetalAdminCluster: {}, bareMetalCluster: [{}, metal("shop", 1)] });
  expect(verdicts(streamed("address-conflict", resources, config))).toEqual(["mandatory address-conflict shop"]);
});

it("does not name a site after a secret", () => {
  expect(judge("names", inFile("a", { vmwareAdminCluster: { name: new Sensitive("hush") } })).sites()).toMatchObject([
    { names: [] },
  ]);
});

it("names a limited number of the addresses that a site's entries lack", () => {
  const entries = Array.from({ length: 30 }, (_, at) => metal(`c${at}`, at, { [VIP]: unknown }));
  const { findings } = judge(
    "address-conflict",
    inFile("a", { bareMetalAdminCluster: {} }),
    knowing(inStack("lab", { bareMetalCluster: entries })),
  );
  expect(findings.map(({ related }) => related.length)).toEqual([25]);
});

describe("a rule about deletions", () => {
  const rule = [
    defineRule({
      ...ruleById("cluster-deletion"),
      deletion: ({ root, resource }, { report }) => report(root, `${resource.fate}`, { fix: "" }),
    }),
  ];
  const shop = (more) => inFile("a", { bareMetalCluster: NO_PROJECT }, more);
  const previous = () => shop({})[0].props;

  it("sees what is destroyed or replaced, and not what is updated or forgotten", () => {
    const seen = (...changes) => messages(judge(rule, changes.map(shop))).join("");
    expect(seen({ fate: "destroyed" })).toBe("destroyed.");
    expect(seen({ fate: "replaced", previous: previous() })).toBe("replaced.");
    expect(seen({ fate: "destroyed" }, { fate: "created", id: "new" })).toBe("replaced.");
    expect([seen({ fate: "forgotten" }), seen({ previous: previous() })]).toEqual(["", ""]);
  });

  it("is not joined by a conflict between a cluster and its forgotten self", () => {
    expect(judge("address-conflict names", [shop({ fate: "forgotten" }), shop({ fate: "created" })]).findings).toEqual(
      [],
    );
  });
});

it("limits the partners for one hostname, and still finds those of the next", () => {
  const hostname = (at) => `networkConfig.staticIpConfig.ipBlocks.0.ips.${at}.hostname`;
  const named = (name, ...hostnames) => ({
    name,
    networkConfig: { staticIpConfig: { ipBlocks: [{ ips: [] }] } },
    loadBalancer: undefined,
    ...Object.fromEntries(hostnames.map((one, at) => [hostname(at), one])),
  });
  const crowd = Array.from({ length: 26 }, (_, at) => named(`c${at}`, "one"));
  const partners = new Set();
  const clash = ({ later, earlier }) => void (later.name.known === "last" && partners.add(earlier.name.known));
  const vmwareCluster = [...crowd, named("x", "two"), named("y", "two"), named("last", "one", "two")];
  streamed([defineRule({ ...ruleById("address-conflict"), clash })], inStack("prod", { vmwareCluster }));
  expect(partners.size).toBe(27);
});
