import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { defineRule, ruleById } from "../../lib";
import { inventoryOf as publicInventoryOf } from "../../lib/inventory/write";
import { groupByStatus } from "../../lib/changes/status";
import { loadInventory } from "../../lib/inventory/read";
import { writeInventory } from "../../lib/inventory/write";
import { Sensitive, UNREADABLE } from "../../lib/model/resource";
import { sample, samples, unknown } from "../../lib/testing";
import { typeOf } from "../../lib/testing/scenario";
import { inGoogleNative, inTerraform } from "../policies/builders";
import {
  DRIVERS,
  inFile,
  inStack,
  inventoryOf,
  judge,
  knowing,
  messages,
  metal,
  NO_PROJECT,
  now,
  PODS,
  under,
  verdicts,
  VIP,
} from "./support";

const NOT_STORED = { unknown: true };
const STATE = { isState: true };

/** The same entries as a file of version 1 has them. */
const asVersion1 = ({ generatedAt, resources }, without = []) => ({
  version: 1,
  generatedAt,
  resources: resources.map(({ id, type, name, props }) => ({
    id,
    type,
    name,
    props: Object.fromEntries(Object.entries(props).filter(([key]) => !without.includes(key))),
  })),
});

describe("an entry", () => {
  const written = (kind, changes, more = {}) => {
    const { file, leftOut } = writeInventory(groupByStatus(inFile("a", { [kind]: changes }, more)).live, now);
    return { ...file.resources[0], leftOut };
  };

  it.each(Object.keys(samples))("holds all of a %s, in one spelling from any tool", (kind) => {
    expect(written(kind, {})).toEqual({
      id: samples[kind].name,
      type: typeOf(kind),
      source: "declaration",
      group: "1",
      props: samples[kind],
      leftOut: 0,
    });
    expect(written(kind, {}).props).toStrictEqual(samples[kind]);
    const [entry] = inventoryOf([{ id: "a", ...inTerraform(kind, {}).resources![0] }]).resources;
    expect([entry.type, entry.props]).toEqual([typeOf(kind), samples[kind]]);
  });

  it("has google-native's names under pulumi-gcp's keys", () => {
    const entry = (kind, changes) =>
      inventoryOf([{ id: "a", ...inGoogleNative(kind, changes).resources![0] }]).resources[0].props;
    const ids = {
      name: undefined,
      bareMetalCluster: undefined,
      bareMetalNodePoolId: "gpu",
      bareMetalClusterId: "shop",
    };
    expect(entry("bareMetalNodePool", ids)).toMatchObject({ name: "gpu", bareMetalCluster: "shop" });
    const path = "projects/acme-fleet/locations/us-west1/bareMetalClusters/shop";
    expect(entry("bareMetalCluster", { name: path, proxy: { noProxy: ["a"] } })).toMatchObject({
      name: "shop",
      proxy: { noProxies: ["a"] },
    });
    expect(entry("bareMetalCluster", { name: unknown }).name).toEqual(NOT_STORED);
  });

  it("says where it comes from", () => {
    const more = { ...STATE, defaultProject: "acme-lab", cloud: { project: "acme-lab", location: "us-east1" } };
    const files = [
      inStack("prod", { vmwareAdminCluster: { project: undefined, location: undefined }, vmwareCluster: {} }, more),
      inFile("b", { vmwareNodePool: {} }),
    ];
    expect(inventoryOf(files)).toMatchObject({
      version: 2,
      generatedAt: "2026-11-20T08:00:00.000Z",
      resources: [
        { name: "vsphere-admin", source: "state", group: "1", defaultProject: "acme-lab", cloud: more.cloud },
        { group: "1" },
        { source: "declaration", group: "2" },
      ],
    });
  });

  it("does not give a secret away through its place", () => {
    const cluster = new Sensitive("projects/hush/locations/us-west1/vmwareClusters/a");
    expect(
      written("vmwareNodePool", { project: undefined, location: undefined, vmwareCluster: cluster }).cloud,
    ).toBeUndefined();
    expect(
      JSON.stringify(
        written("vmwareAdminCluster", { project: new Sensitive("hush"), location: new Sensitive("hush") }),
      ),
    ).not.toContain("hush");
  });

  it.each([
    ["an unknown value", "description", unknown],
    ["a secret", "description", new Sensitive("hush")],
    ["an encrypted secret", "description", UNREADABLE],
    ["a secret number", "controlPlaneNode.cpus", new Sensitive(7)],
    ["an object in place of a text", "description", { a: 1 }],
    ["an unknown block", "controlPlaneNode", unknown],
    ["an unknown list", PODS, unknown],
    ["a secret list", PODS, new Sensitive(["10.0.0.0/8"])],
    ["an unknown item", `${PODS}.0`, unknown],
    ["an unknown block in a list", "authorization.adminUsers.0", unknown],
    ["a secret map", "annotations", new Sensitive({ hush: "a" })],
  ])("leaves out and counts %s", (_, path, value) => {
    expect(written("vmwareCluster", { [path]: value })).toMatchObject({
      props: sample("vmwareCluster", { [path]: NOT_STORED }),
      leftOut: 1,
    });
  });

  it.each([
    ["a long text", "description", "x".repeat(1025)],
    ["a certificate", "vcenter.caCertData", "MIIB"],
    ["a key", "description", "-----BEGIN PRIVATE KEY-----"],
    ["a signed URL", "description", "https://example.com/a?sig=1"],
    ["a password in any text", "description", "robot:pw@example.com"],
    ["a token in a proxy", "proxy.url", "token@proxy.example.com"],
    ["a token in an address", "vcenter.address", "token@vcenter.example.com"],
    ...[
      "db-password",
      "Secret",
      "x-token",
      "apikey",
      "api-key",
      "privatekey",
      "private-key",
      "credentials",
      "last-applied-configuration",
    ].map((key) => [`the annotation ${key}`, `annotations.${key}`, "x"]),
  ])("leaves out %s", (_, path, value) => {
    expect(written("vmwareAdminCluster", { [path]: value }).props).toEqual(
      sample("vmwareAdminCluster", { [path]: NOT_STORED }),
    );
  });

  it("leaves out a token in a bare metal proxy", () => {
    expect(written("bareMetalCluster", { "proxy.uri": "token@proxy" }).props.proxy).toEqual({ uri: NOT_STORED });
  });

  it("keeps what is harmless, and drops what is empty", () => {
    const kept = {
      description: "x".repeat(1024),
      annotations: { owner: "a@example.com", empty: "" },
      proxy: { url: "http://proxy:3128", noProxy: "a,b" },
    };
    const empty = {
      imageType: "",
      "networkConfig.hostConfig.dnsSearchDomains": new Sensitive([]),
      "vcenter.folder": new Sensitive(undefined),
    };
    expect(written("vmwareAdminCluster", { ...kept, ...empty }).props).toEqual(
      sample("vmwareAdminCluster", { ...kept, imageType: undefined }),
    );
  });
});

describe("a rule that reads an entry", () => {
  const memory = defineRule({
    ...ruleById("names"),
    resource: undefined,
    poolOf(pool, { controlPlane, annotations }, { report }) {
      report(pool.root, `${controlPlane.memoryMb.known} MB, ${annotations.all?.length} annotations`, { fix: "" });
    },
  });
  const read = (changes, convert = (file) => file) => {
    const inventory = convert(
      inventoryOf(inFile("a", { vmwareCluster: { annotations: { a: "1", b: "2" }, ...changes } })),
    );
    const all = messages(judge([memory], inFile("b", { vmwareNodePool: {} }), { fleet: { inventory } }));
    return all.map((message) => message.replace(" Compared with the inventory of 2026-11-20.", ""));
  };

  it("sees its values, and the default of what it omits", () => {
    expect(read({ "controlPlaneNode.memory": 16384 })).toEqual(["16384 MB, 2 annotations."]);
    expect(read({ controlPlaneNode: undefined })).toEqual(["8192 MB, 2 annotations."]);
  });

  it("is reported as not checked for a secret", () => {
    expect(read({ "controlPlaneNode.memory": new Sensitive(16384) })).toEqual([
      "undefined MB, 2 annotations.",
      expect.stringContaining(
        'not checked by names: controlPlaneNode.memory is not stored in the inventory entry of user cluster "vsphere-apps". Whoever keeps the inventory can write it again',
      ),
    ]);
  });

  it("gets no default for what version 1 did not store", () => {
    expect(read({ controlPlaneNode: { replicas: 3 } }, asVersion1)).toEqual([
      "undefined MB, undefined annotations.",
      expect.stringMatching(/annotations is not stored .* controlPlaneNode\.memory is not stored/),
    ]);
  });
});

describe("a file", () => {
  const generatedAt = "2026-11-20T08:00:00Z";
  const holding = (entry) => ({
    version: 2,
    generatedAt,
    resources: [{ id: "a", type: typeOf("vmwareCluster"), props: {}, ...entry }],
  });

  it.each([
    [
      holding({ props: { nmae: "a" } }),
      'is not an inventory ("a" has the unknown property "nmae"); make one with `gkeonprem-policy inventory`',
    ],
    [
      holding({
        props: { name: "a", networkConfig: { staticIpConfig: { ipBlocks: [NOT_STORED, { ips: [{ pi: "1" }] }] } } },
      }),
      '"networkConfig.staticIpConfig.ipBlocks.ips.pi"',
    ],
    [holding({ prop: {} }), '(resources.0: Unrecognized key: "prop")'],
    [holding({ type: "bucket" }), "(resources.0.type: is no gkeonprem type)"],
    [holding({ props: [] }), "(resources.0.props: is no object)"],
    [[], "is not an inventory (Invalid input"],
    [{ version: 3, generatedAt }, "has format version 3, which needs a newer gkeonprem-policy"],
    [{ version: "3", generatedAt }, "is not an inventory (version"],
    [{ version: 4, lineage: "a" }, "is not an inventory (version"],
    ["inventory.json", "is not an absolute path; a policy pack does not run in your project's folder"],
  ])("is refused by name, case %#", (file, message) => expect(() => loadInventory(file)).toThrow(message));

  it("is read from a path, and is as old as its oldest entry", () => {
    const folder = mkdtempSync(join(tmpdir(), "inventory-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "a.json"), JSON.stringify(holding({ asOf: "2026-01-02T00:00:00Z" })));
    expect(loadInventory(join(folder, "a.json")).generatedAt).toEqual(new Date("2026-01-02"));
    expect(loadInventory(holding({ asOf: "2026-11-30T00:00:00Z" })).generatedAt).toEqual(new Date("2026-11-30"));
  });
});

describe.each(DRIVERS)("the inventory under %s", (_, run) => {
  const CHANGES = "immutable-fields upgrade-path cluster-replacement";
  const prod = (changes = {}, more = {}) => inStack("prod", { vmwareCluster: changes }, { name: "shop", ...more });
  const running = (changes = {}) => knowing(prod(changes, STATE));
  const NARROWER = { [PODS]: ["192.168.0.0/17"] };

  it("passes a resource that is as it was, and does not set it against its own entry", () => {
    expect(run(`${CHANGES} address-conflict names`, prod(), running()).findings).toEqual([]);
  });

  it("blocks a changed pod range, with the date and a waiver that works", () => {
    const [{ level, message, fingerprint }] = run(CHANGES, prod(NARROWER), running()).findings;
    const waiver = { resource: "vsphere-apps", finding: fingerprint, reason: "..." };
    expect(level).toBe("mandatory");
    expect(message).toContain(
      `cluster. The previous state is the inventory of 2026-11-20. That is out of date if the cluster has changed or been deleted since.`,
    );
    expect(messages(run(CHANGES, prod(NARROWER), { ...running(), "immutable-fields": { waivers: [waiver] } }))).toEqual(
      [expect.stringMatching(/inventory of 2026-11-20\. Waived: \.\.\.$/)],
    );
  });

  it("blocks a downgrade, and warns of a long step", () => {
    expect(verdicts(run(CHANGES, prod({ onPremVersion: "1.34.0" }), running()))).toEqual([
      "mandatory upgrade-path shop",
    ]);
    expect(messages(run(CHANGES, prod(), running({ onPremVersion: "1.33.0" })))).toEqual([
      expect.stringMatching(/spans 2 minors.*This only warns: the cluster may have changed since/),
    ]);
  });

  it.each([
    ["an upgrade that needs gkectl", { onPremVersion: "1.32.0" }, { onPremVersion: "1.33.0" }],
    ["a control plane that gkectl may have grown", { "controlPlaneNode.replicas": 1 }, {}],
  ])("warns of %s", (_, before, after) => {
    expect(run(CHANGES, prod(after), running(before)).findings).toMatchObject([{ level: "advisory", doubtful: true }]);
  });

  it("only warns on an entry from a plan or from version 1", () => {
    for (const inventory of [inventoryOf(prod()), asVersion1(inventoryOf(prod({}, STATE)))]) {
      const [finding] = run(CHANGES, prod(NARROWER), { fleet: { inventory } }).findings;
      expect(finding).toMatchObject({ rule: "immutable-fields", level: "advisory" });
      expect(finding.message).toMatch(
        /2026-11-20\. This only warns: its inventory entry is not known to come from a state\.$/,
      );
    }
  });

  it("prefers the entry from a state", () => {
    const [plan, state] = [inventoryOf(prod(NARROWER)), inventoryOf(prod({}, STATE))];
    const inventory = { ...plan, resources: [...plan.resources, ...state.resources] };
    expect(verdicts(run(CHANGES, prod(NARROWER), { fleet: { inventory } }))).toEqual([
      "mandatory immutable-fields shop",
    ]);
  });

  it("finds the entry by its cloud name, whichever tool wrote it", () => {
    const config = knowing(inFile("state", { vmwareCluster: {} }, STATE));
    expect(verdicts(run(`${CHANGES} address-conflict`, prod(NARROWER), config))).toEqual([
      "mandatory immutable-fields shop",
    ]);
    expect(
      run("hostnames address-conflict", [prod(), inStack("prod", { vmwareNodePool: {} })], config).findings,
    ).toEqual([]);
  });

  it("takes no entry that is or may be another cluster's", () => {
    expect(run(CHANGES, prod({ ...NARROWER, project: "acme-lab" }), running()).findings).toEqual([]);
    const config = knowing(inStack("lab", { vmwareCluster: NO_PROJECT }, STATE));
    expect(verdicts(run(CHANGES, prod(NARROWER), config)).join()).not.toContain("immutable-fields");
  });

  it.each([
    ["name", { name: "store" }, {}],
    ["admin cluster", under("other"), {}],
    ["network", { "networkConfig.vcenterNetwork": "b" }, { "networkConfig.vcenterNetwork": "a" }],
  ])("takes a new %s for a replacement, in which anything may change", (_, after, before) => {
    expect(verdicts(run(CHANGES, prod({ ...NARROWER, ...after }), running(before)))).toEqual([
      "advisory cluster-replacement shop",
    ]);
  });

  it("takes a network that only one side gives for no replacement", () => {
    const network = { "networkConfig.vcenterNetwork": "a" };
    for (const [before, after] of [
      [network, {}],
      [{}, network],
    ])
      expect(
        verdicts(run(CHANGES, prod({ ...NARROWER, ...after }), running(before))).filter(
          (one) => !one.startsWith("advisory immutable"),
        ),
      ).toEqual(["mandatory immutable-fields shop"]);
  });

  it("says what the entry lacks, and blocks for that only if it comes from a state", () => {
    const found = (more) =>
      run(CHANGES, prod(), { ...knowing(prod({ onPremVersion: UNREADABLE }, more)), "not-checked": "mandatory" })
        .findings;
    expect(found(STATE)).toMatchObject([
      { level: "mandatory", message: expect.stringContaining("onPremVersion is not stored in its inventory entry") },
    ]);
    expect(found({})).toMatchObject([{ rule: "not-checked", level: "advisory" }]);
  });

  it("shows a clash on the declared resource, and none between two entries", () => {
    const config = knowing(inStack("lab", { bareMetalCluster: [metal("a", 1), metal("b", 1), metal("c", 2)] }));
    const { findings } = run(
      "address-conflict",
      inStack("prod", { bareMetalCluster: metal("shop", 3, { [VIP]: "10.40.2.10" }) }),
      config,
    );
    expect(findings).toMatchObject([
      { waiveAs: "shop", path: VIP, related: [{ resource: expect.stringMatching(/::c$/), path: VIP }] },
    ]);
  });

  it.each([
    ["address", VIP, VIP],
    ["pod range", `${PODS}.0`, `${PODS}[0]`],
    ["list of ranges", PODS, PODS],
    ["hostname", "networkConfig.haControlPlaneConfig.controlPlaneIpBlock.ips.0.hostname", "ips[0].hostname"],
  ])("says that an entry's %s is not stored, within its site", (_, path, shown) => {
    const config = knowing(inStack("lab", { vmwareAdminCluster: { [path]: UNREADABLE } }));
    expect(messages(run("address-conflict", prod(), config))).toEqual([
      expect.stringContaining(`${shown} is not stored in the inventory entry of admin cluster "vsphere-admin"`),
    ]);
    expect(run("address-conflict", prod(under("other")), config).findings).toEqual([]);
    expect(run("version-skew", prod(), config).findings).toEqual([]);
  });

  it("says nothing of a gap in the resource's own entry, or of a whole entry of version 1", () => {
    expect(
      run("address-conflict", prod(), knowing(inStack("lab", { vmwareCluster: { [VIP]: UNREADABLE } }))).findings,
    ).toEqual([]);
    const all = Object.fromEntries(Object.keys(samples).map((kind) => [kind, {}]));
    const { resources, ...file } = inventoryOf(inStack("lab", all));
    const inventory = { ...file, resources: resources.map((one) => ({ ...one, source: "version-1" })) };
    const newcomers = inStack("prod", { bareMetalCluster: metal("shop", 1), vmwareNodePool: { name: "gpu" } });
    expect(run("address-conflict", newcomers, { fleet: { inventory } }).findings).toEqual([]);
  });

  it("says once that an entry's cluster cannot be told", () => {
    const config = {
      ...knowing(inStack("lab", { vmwareNodePool: { vmwareCluster: unknown } })),
      "not-checked": "mandatory",
    };
    const result = run("static-ip-capacity", inStack("prod", { vmwareAdminCluster: {}, vmwareCluster: {} }), config);
    expect([...(result.notes ?? []), ...messages(result)]).toEqual([
      expect.stringContaining(
        'node pool "vsphere-workers" in the inventory may not have been compared, since vmwareCluster is not stored.',
      ),
    ]);
    expect(verdicts(result).join()).not.toContain("mandatory");
  });

  it("shows a sum on the pool when its cluster is an entry", () => {
    const { findings } = run(
      "static-ip-capacity",
      inStack("pools", { vmwareNodePool: { "config.replicas": 4 } }),
      running(),
    );
    expect(findings).toMatchObject([
      {
        path: "vmwareCluster",
        message: expect.stringMatching(
          /^in user cluster "vsphere-apps" \(shop\), networkConfig\.staticIpConfig\.ipBlocks: the cluster/,
        ),
      },
    ]);
  });

  it("writes no comma before an empty path", () => {
    expect(
      messages(run("worker-count", inStack("pools", { vmwareNodePool: { "config.replicas": 1 } }), running())),
    ).toEqual([expect.stringMatching(/^in user cluster "vsphere-apps" \(shop\): the cluster has 1 /)]);
  });

  it("reports every resource as not checked when it cannot be read", () => {
    const { findings } = run("names", inStack("prod", { vmwareCluster: {}, vmwareNodePool: {} }), {
      fleet: { inventory: "a.json" },
    });
    expect(verdicts(findings).sort()).toEqual([
      "advisory fleet vsphere-apps",
      "advisory fleet vsphere-workers",
      "advisory not-checked vsphere-apps",
      "advisory not-checked vsphere-workers",
    ]);
    expect(findings.at(-1)!.message).toContain(
      "the options of the fleet rule cannot be read, so no other stack is in sight",
    );
  });
});

it("gives way to a previous state in the input, and is not used while the fleet rule is off", () => {
  const narrower = (more) => inFile("plan", { vmwareCluster: { [PODS]: ["192.168.0.0/17"] } }, more);
  const { fleet } = knowing(inFile("state", { vmwareCluster: {} }, STATE));
  expect(judge("immutable-fields", narrower({ fate: "kept" }), { fleet }).findings).toEqual([]);
  for (const inventory of [fleet.inventory, "a.json"])
    expect(
      judge("immutable-fields", narrower({}), { fleet: { inventory, enforcementLevel: "disabled" } }).findings,
    ).toEqual([]);
});

it("stores a malformed value as written, and a missing one not at all", () => {
  const [user, pool] = inventoryOf(
    inFile("a", {
      vmwareCluster: { [PODS]: ["192.168/16"], onPremVersion: undefined },
      vmwareNodePool: { "config.imageType": undefined },
    }),
  ).resources;
  expect(user.props).toEqual(sample("vmwareCluster", { [PODS]: ["192.168/16"], onPremVersion: undefined }));
  expect(pool.props.config).toEqual({ replicas: 3, enableLoadBalancer: true });
});

it("passes over an entry without props, and takes one with a block that is not stored", () => {
  const entry = (id, props) => ({ id, type: typeOf("vmwareCluster"), props });
  const inventory = {
    ...inventoryOf([]),
    resources: [entry("a", {}), entry("b", sample("vmwareCluster", { controlPlaneNode: NOT_STORED }))],
  };
  const result = judge("static-ip-capacity", inFile("a", { vmwareNodePool: { "config.replicas": 9 } }), {
    fleet: { inventory },
  });
  expect(verdicts(result)).toEqual(["advisory static-ip-capacity vsphere-workers"]);
});

it("says of an inline inventory that the value is none", () => {
  expect(messages(judge("fleet", inFile("a", { vmwareCluster: {} }), { fleet: { inventory: {} } }))[0]).toContain(
    "option inventory: the value: is not an inventory",
  );
});

it("is made by the library of what is declared or forgotten, and not of what is destroyed", () => {
  const fated = (name, at, more = {}) => inFile("plan", { bareMetalCluster: metal(name, at) }, more);
  const resources = [fated("a", 1), fated("b", 2, { fate: "forgotten" }), fated("c", 3, { fate: "destroyed" })].flat();
  expect(publicInventoryOf(resources, now).resources.map(({ id }) => id)).toEqual(["a", "b"]);
});
