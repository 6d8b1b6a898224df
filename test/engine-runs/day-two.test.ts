import { secret, type CustomResourceOptions } from "@pulumi/pulumi";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { SampleName } from "../../lib/rule/example";
import { sample } from "../../lib/testing";
import { typeOf } from "../../lib/testing/scenario";
import { Engine } from "../../scripts/engine/engine";
import { folderWith } from "../cli/command";
import { metal, PODS, REPLICAS, VIP } from "../engine/support";
import { describeWithPulumi } from "../tools";
import { declare } from "./support";

interface Part {
  kind: SampleName;
  name: string;
  changes?: object;
  options?: CustomResourceOptions;
}
type Site = Record<string, Part | undefined>;

const PROTECTED = { annotations: { "baremetal.cluster.gke.io/prevent-deletion": "true" } };
const BATCH = { name: "batch", [REPLICAS]: 1, "config.enableLoadBalancer": false };

/** The bare metal admin cluster and a second user cluster of each site are in another stack. */
const SITE: Site = {
  admin: { kind: "vmwareAdminCluster", name: "admin" },
  user: { kind: "vmwareCluster", name: "apps" },
  workers: { kind: "vmwareNodePool", name: "workers", changes: { [REPLICAS]: 2 } },
  batch: { kind: "vmwareNodePool", name: "batch", changes: BATCH },
  metal: { kind: "bareMetalCluster", name: "metal", changes: PROTECTED },
  kept: { kind: "bareMetalCluster", name: "kept", changes: metal("kept", 2), options: { retainOnDelete: true } },
};
const PLATFORM: Site = {
  admin: { kind: "bareMetalAdminCluster", name: "admin" },
  shop: { kind: "bareMetalCluster", name: "shop", changes: metal("shop", 1) },
};

const edit = (key: string, changes: object, more: Partial<Part> = {}): Site => ({
  [key]: { ...SITE[key]!, changes: { ...SITE[key]!.changes, ...changes }, ...more },
});
const added = (kind: SampleName, changes: object): Site => ({ added: { kind, name: "added", changes } });

/** Each change, with the rules that block it when it is made alone. */
const CHANGES: Record<string, [(site: string) => Site, ...string[]]> = {
  nothing: [() => ({})],
  description: [() => edit("user", { description: "Storefront" })],
  "pod range": [() => edit("user", { [PODS]: ["172.16.0.0/16"] }), "immutable-fields"],
  "ignored pod range": [
    () => edit("user", { [PODS]: ["172.16.0.0/16"] }, { options: { ignoreChanges: ["networkConfig"] } }),
  ],
  downgrade: [() => edit("metal", { bareMetalVersion: "1.34.900-gke.135" }), "upgrade-path"],
  "upgrade that the API cannot make": [() => edit("admin", { onPremVersion: "1.36.100-gke.144" }), "upgrade-path"],
  "upgrade ahead of another stack": [() => edit("metal", { bareMetalVersion: "1.36.100-gke.144" }), "version-skew"],
  rename: [() => edit("user", {}, { name: "renamed" }), "cluster-replacement"],
  "rename with an alias": [
    (site) => edit("user", {}, { name: "renamed", options: { aliases: [{ name: `${site}-apps` }] } }),
  ],
  "alias and pod range": [
    (site) =>
      edit(
        "user",
        { [PODS]: ["172.16.0.0/16"] },
        { name: "renamed", options: { aliases: [{ name: `${site}-apps` }] } },
      ),
    "immutable-fields",
  ],
  "new cloud name": [() => edit("metal", { name: "other" }), "cluster-replacement", "deletion-protection"],
  "new name of a retained cluster": [() => edit("kept", { name: "other" }), "address-conflict", "cluster-replacement"],
  "deletion of a protected cluster": [() => ({ metal: undefined }), "deletion-protection"],
  "deletion of a cluster": [() => ({ user: undefined, workers: undefined, batch: undefined })],
  "forgotten cluster": [() => ({ kept: undefined })],
  "addresses of a forgotten cluster": [
    () => ({ kept: undefined, ...added("bareMetalCluster", metal("new", 3, { [VIP]: "10.40.2.10" })) }),
    "address-conflict",
  ],
  "swapped pool": [() => edit("batch", { name: "batch2" }, { name: "batch2" })],
  "deletion of the MetalLB pool": [() => ({ workers: undefined }), "upgrade-path"],
  "first pool grows": [() => edit("workers", { [REPLICAS]: 5 }), "static-ip-capacity"],
  "last pool grows": [() => edit("batch", { [REPLICAS]: 2 }), "static-ip-capacity"],
  "one pool grows and one shrinks": [
    () => ({ ...edit("workers", { [REPLICAS]: 1 }), ...edit("batch", { [REPLICAS]: 2 }) }),
  ],
  "VIP of another stack": [
    () => added("bareMetalCluster", metal("new", 3, { [VIP]: "10.40.1.10" })),
    "address-conflict",
  ],
  "cluster of another stack": [() => added("bareMetalCluster", metal("shop", 3)), "cluster-replacement"],
  "new cluster that is refused": [
    () => added("vmwareAdminCluster", { name: "vsphere-admin-production" }),
    "new-cluster",
  ],
  "secret that nothing compares": [() => edit("admin", { description: secret("Hidden") })],
};
const NAMES = Object.keys(CHANGES);

/** Each site has a project of its own, so that one preview can try many changes. */
function declareSites(siteOf: (site: string, at: number) => Site, inOrder = (parts: Part[]) => parts) {
  NAMES.forEach((_, at) => {
    const site = `s${at}`;
    for (const { kind, name, changes, options } of inOrder(Object.values(siteOf(site, at)).filter((one) => !!one))) {
      const props = sample(kind, { ...changes, project: site });
      const membership = (props.adminClusterMembership as string | undefined)?.replace("acme-fleet", site);
      declare(typeOf(kind), `${site}-${name}`, { ...props, adminClusterMembership: membership }, options);
    }
  });
}

describeWithPulumi()("changes of every kind, under a pack with no config", () => {
  let engine: Engine;
  let platform: string;
  beforeAll(async () => {
    engine = new Engine();
    await engine.up(() => declareSites(() => PLATFORM), { stack: "platform", pack: null });
    await engine.up(() => declareSites(() => SITE), { pack: null });
    platform = await engine.export("platform");
  });
  afterAll(() => engine.dispose());

  async function expectSameAsCheck(program: () => void) {
    const { violations } = await engine.preview(program);
    const { output } = await engine.preview(program, { pack: null, flags: ["--json", "--show-sames"] });
    const { check } = folderWith({ "preview.json": output, "platform.json": platform });
    const { findings, summary } = await check("preview.json --inventory platform.json");
    const notes = violations.filter(({ policyName }) => policyName === "fleet");
    expect(notes.length > 0).toBe(/not in sight/.test(String(summary.notes)));
    const inPack = violations
      .filter((one) => !notes.includes(one))
      .flatMap(({ enforcementLevel, policyName, message }) =>
        [...message.matchAll(/\[finding (\w+)]/g)].map(([, mark]) => `${enforcementLevel} ${policyName} ${mark}`),
      );
    const inCheck = findings.map((one) => `${one.level} ${one.rule} ${one.fingerprint}`);
    expect(inPack.sort()).toEqual(inCheck.sort());
    return violations;
  }

  it("blocks each change that cannot be made and no other, as check does", async () => {
    const violations = await expectSameAsCheck(() =>
      declareSites((site, at) => ({ ...SITE, ...CHANGES[NAMES[at]][0](site) })),
    );
    const on = (name: string) =>
      violations.filter(({ resourceUrn, message }) => `${resourceUrn} ${message}`.includes(`s${NAMES.indexOf(name)}-`));
    const blocking = NAMES.map((name) => [
      name,
      [...new Set(on(name).flatMap((one) => (one.enforcementLevel === "mandatory" ? one.policyName : [])))].sort(),
    ]);
    expect(blocking).toEqual(NAMES.map((name) => [name, CHANGES[name].slice(1)]));

    expect(on("pod range")[0].message).toMatch(/run `pulumi refresh` first\. To rebuild it, .*--replace/);
    expect(on("VIP of another stack")[0].message).toContain("Compared with the stack organization/fleet/platform.");
    expect(on("cluster of another stack")).toMatchObject([
      { message: expect.stringContaining("the stack organization/fleet/platform holds it") },
    ]);
    expect(on("deletion of a cluster")).toMatchObject([{ policyName: "cluster-deletion" }]);
    for (const [name, pool, total] of [
      ["first pool grows", "workers", 7],
      ["last pool grows", "batch", 5],
    ] as const) {
      expect(on(name)).toMatchObject([
        { resourceUrn: expect.stringMatching(`-${pool}$`), message: expect.stringContaining(`needs ${total}`) },
      ]);
    }
  });

  const rounds = fc.sample(
    fc.record({
      picks: fc.array(fc.subarray(NAMES, { minLength: 2, maxLength: 3 }), {
        minLength: NAMES.length,
        maxLength: NAMES.length,
      }),
      order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 7 }),
    }),
    { seed: 20261229, numRuns: 2 },
  );
  it.each(rounds)(
    "finds what check finds for several changes at once, in the order $order",
    async ({ picks, order }) => {
      const violations = await expectSameAsCheck(() =>
        declareSites(
          (site, at) => Object.assign({}, SITE, ...picks[at].map((name) => CHANGES[name][0](site))),
          (parts) => order.flatMap((at) => parts[at] ?? []),
        ),
      );
      expect(new Set(violations.map(({ policyName }) => policyName)).size).toBeGreaterThan(5);
    },
  );
});
