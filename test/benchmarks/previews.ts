import type { BareMetalAdminCluster } from "@pulumi/gcp/gkeonprem";
import { Bucket } from "@pulumi/gcp/storage";
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SampleName } from "../../lib/rule/example";
import { samples } from "../../lib/testing";
import { typeOf } from "../../lib/testing/scenario";
import { Engine, type RunOptions } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { declare, declareSample } from "../engine-runs/support";
import { sideBySide, type Work } from "./measure";
import { asSite, isFaulty, platformOf } from "./sites";

const KINDS = {
  vsphere: ["vmwareAdminCluster", "vmwareCluster", "vmwareNodePool"],
  metal: ["bareMetalAdminCluster", "bareMetalCluster", "bareMetalNodePool"],
} as const;

/** Each user cluster takes its membership from its admin cluster's output, and each pool its cluster's name. */
function declareSites(sites: number, ofFleet = sites) {
  for (let site = 0; site < sites; site++) {
    const [admin, user, pool] = KINDS[platformOf(site)];
    const declareOne = (kind: SampleName, link = {}) => {
      const props = JSON.parse(asSite(JSON.stringify(samples[kind]), site, isFaulty(site, ofFleet)));
      return declare(typeOf(kind), props.name, { ...props, ...link }) as BareMetalAdminCluster;
    };
    const { name } = declareOne(user, { adminClusterMembership: declareOne(admin).fleets[0].membership });
    declareOne(pool, { [user]: name });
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

async function deploy(engine: Engine, program: () => void, stack: string) {
  const { passed, error } = await engine.up(program, { pack: null, stack });
  assert.ok(passed, error);
}

/** Deploys one site, and makes each further stack of the project a copy of its state with other names and addresses. */
async function deploySiblings(engine: Engine, stacks: number) {
  await deploy(engine, () => KINDS.vsphere.map((kind) => declareSample(kind, String(samples[kind].name))), "original");
  const folder = join(engine.folder, "state/.pulumi/stacks/fleet");
  const state = readFileSync(join(folder, "original.json"), "utf8");
  for (let site = 1; site < stacks; site++)
    writeFileSync(
      join(folder, `store-${site}.json`),
      asSite(state, site, false).replaceAll("original", `store-${site}`),
    );
}

/** A stack of one site, which has the fault. */
const besideSiblings = (engine: Engine, config?: object) =>
  preview(engine, () => declareSites(1, 2), { config }, ["site-0-apps"]);

/** The first round measures memory, so the cache must be filled before it. */
async function cacheSiblings(engine: Engine, stacks: number) {
  await deploySiblings(engine, stacks);
  await besideSiblings(engine)();
}

const firstBeside = (stacks: number) => async (engine: Engine) => {
  await deploySiblings(engine, stacks);
  const withoutCache = () => {
    rmSync(join(engine.env.XDG_CACHE_HOME, "gkeonprem-policy"), { recursive: true, force: true });
    return besideSiblings(engine)();
  };
  return {
    [`One site beside ${stacks} stacks, on the first run`]: withoutCache,
    reference: besideSiblings(engine, { fleet: { stacks: [] } }),
  };
};

function preview(engine: Engine, program: () => void, options: RunOptions, expected: string[] = []): Work {
  return async () => {
    const { violations, passed, error, seconds } = await engine.preview(program, options);
    const overlaps = violations.filter(({ policyName }) => policyName === "cidr-overlap");
    assert.deepEqual(
      overlaps.map(({ resourceUrn }) => resourceUrn?.split("::").at(-1)),
      expected,
    );
    assert.equal(passed, expected.length === 0, error);
    return seconds;
  };
}

/** Each gives the works to time side by side, of which the one named `reference` is what the others are set against. */
const PREVIEWS = {
  async others(engine: Engine, folder: string) {
    const own = writePack(join(folder, "own-pack"), OWN_PACK);
    // A stack without gkeonprem resources has no place for a fault, so it is planted in an untimed run.
    for (const pack of [ROOT, own]) await preview(engine, () => declareSites(2), { pack }, ["site-0-apps"])();
    return {
      "Preview of 120 other resources": preview(engine, declareBuckets, {}),
      "The same through `startPack`": preview(engine, declareBuckets, { pack: own }),
      reference: preview(engine, declareBuckets, { pack: writePack(join(folder, "empty-pack"), EMPTY_PACK) }),
    };
  },

  async sites(engine: Engine, folder: string) {
    const program = () => declareSites(100);
    await deploy(engine, program, "dev");
    return {
      "Preview of 100 deployed sites, unchanged": preview(engine, program, {}, ["site-98-apps"]),
      reference: preview(engine, program, { pack: writePack(join(folder, "empty-pack"), EMPTY_PACK) }),
    };
  },

  async first(engine: Engine, folder: string) {
    const program = () => declareSites(100);
    return {
      "First preview of 100 wired sites": preview(engine, program, {}, ["site-98-apps"]),
      reference: preview(engine, program, { pack: writePack(join(folder, "empty-pack"), EMPTY_PACK) }),
    };
  },

  async siblings(engine: Engine) {
    await cacheSiblings(engine, 20);
    return {
      "One site beside 20 stacks, on the second run": besideSiblings(engine),
      reference: besideSiblings(engine, { fleet: { stacks: [] } }),
    };
  },

  cold20: firstBeside(20),
  cold200: firstBeside(200),

  async remediate(engine: Engine) {
    await cacheSiblings(engine, 20);
    const at = (all: string) => besideSiblings(engine, { all });
    return { "One site at `remediate`, beside 20 stacks": at("remediate"), reference: at("mandatory") };
  },
};

export type Preview = keyof typeof PREVIEWS;

/** Times `pulumi preview` from the CLI's start to its exit. */
export async function measurePreview(folder: string, name: Preview, rounds = Number(process.env.ROUNDS ?? 15)) {
  const engine = new Engine();
  try {
    const version = (await engine.cli(["version"])).trim();
    return { version, figures: await sideBySide<string>(rounds, await PREVIEWS[name](engine, folder)) };
  } finally {
    engine.dispose();
  }
}
