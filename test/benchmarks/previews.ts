import { Bucket } from "@pulumi/gcp/storage";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { samples, typeOf } from "../../lib/testing";
import { Engine, type RunOptions } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { declare } from "../engine-runs/support";
import { sideBySide, type Work } from "./measure";
import { asSite, isFaulty, platformOf } from "./sites";

const KINDS = {
  vsphere: ["vmwareAdminCluster", "vmwareCluster", "vmwareNodePool"],
  metal: ["bareMetalAdminCluster", "bareMetalCluster", "bareMetalNodePool"],
} as const;

function declareSites(sites: number) {
  for (let site = 0; site < sites; site++) {
    for (const kind of KINDS[platformOf(site)]) {
      const props = JSON.parse(asSite(JSON.stringify(samples[kind]), site, isFaulty(site, sites)));
      declare(typeOf(kind), props.name, props);
    }
  }
}

/** Each bucket's props are about 4 KB of JSON. */
function declareBuckets() {
  const labels = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`label-${at}`, `value-${at}`.repeat(4)]));
  const lifecycleRules = Array.from({ length: 16 }, (_, at) => ({
    action: { type: "SetStorageClass", storageClass: "NEARLINE" },
    condition: { age: at + 1, matchesPrefixes: [`logs/${at}/`, `exports/${at}/`] },
  }));
  for (let at = 0; at < 120; at++) new Bucket(`bucket-${at}`, { location: "US", labels, lifecycleRules });
}

/** The folder must lie inside the checkout, so that all packs load the same SDK. */
function writePack(folder: string, source: string) {
  const files = {
    "PulumiPolicy.yaml": "runtime: nodejs\n",
    "package.json": JSON.stringify({ name: "bench", version: "1.0.0", main: "index.js" }),
    "index.js": source,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

const POLICIES = `[{ name: "empty", description: "Checks nothing.", validateResource() {} }]`;
const EMPTY_PACK = `new (require("@pulumi/policy").PolicyPack)("empty", { policies: ${POLICIES} });`;

const built = (entry: string) => `require(${JSON.stringify(join(ROOT, "dist/lib", entry))})`;
const OWN_PACK = `${built("pulumi")}.startPack("own", { rules: ${built("index")}.rules, policies: ${POLICIES} });`;

/** Deploys the program, and gives a config that holds the stack's own inventory. */
async function withOwnInventory(engine: Engine, program: () => void) {
  const { passed, error } = await engine.up(program, { pack: null });
  assert.ok(passed, error);
  const inventory = join(engine.folder, "inventory.json");
  const command = [join(ROOT, "dist/lib/cli/main.js"), "inventory", "-", "--output", inventory];
  execFileSync(process.execPath, command, { input: await engine.export(), stdio: "pipe" });
  return { fleet: { inventory } };
}

export interface Preview {
  readonly hasSites?: boolean;
  /** An organization's pack from `startPack`, with our rules and the empty policy, in place of the checkout. */
  readonly isOwnPack?: boolean;
  readonly hasInventory?: boolean;
}

/** Times `pulumi preview` from the CLI's start to its exit, with our rules and with an empty pack. */
export async function measurePreview(folder: string, { hasSites, isOwnPack, hasInventory }: Preview, rounds = 7) {
  const engine = new Engine();
  const empty = writePack(join(folder, "empty-pack"), EMPTY_PACK);
  const pack = isOwnPack ? writePack(join(folder, "own-pack"), OWN_PACK) : ROOT;
  const preview =
    (program: () => void, options: RunOptions, expected: string[] = []): Work =>
    async () => {
      const { violations, passed, error, seconds } = await engine.preview(program, options);
      const blocking = violations.filter(({ enforcementLevel }) => enforcementLevel === "mandatory");
      assert.deepEqual(
        blocking.map(({ policyName, resourceUrn }) => `${policyName} ${resourceUrn?.split("::").at(-1)}`),
        expected,
      );
      assert.equal(passed, expected.length === 0, error);
      return seconds;
    };
  try {
    const program = hasSites ? () => declareSites(100) : declareBuckets;
    // A stack without gkeonprem resources has no place for a fault, so it is planted in an untimed run.
    if (!hasSites) await preview(() => (declareBuckets(), declareSites(2)), { pack }, ["cidr-overlap site-0-apps"])();
    const config = hasInventory ? await withOwnInventory(engine, program) : undefined;
    return await sideBySide(rounds, {
      ours: preview(program, { pack, config }, hasSites ? ["cidr-overlap site-98-apps"] : []),
      empty: preview(program, { pack: empty }),
    });
  } finally {
    engine.dispose();
  }
}
