import { Bucket } from "@pulumi/gcp/storage";
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { samples, typeOf } from "../../lib/testing";
import { Engine } from "../../scripts/engine/engine";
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

/** The folder must lie inside the checkout, so that both packs load the same SDK. */
function writeEmptyPack(folder: string) {
  const policy = `{ name: "empty", description: "Checks nothing.", validateResource() {} }`;
  const files = {
    "PulumiPolicy.yaml": "runtime: nodejs\n",
    "package.json": JSON.stringify({ name: "empty", version: "1.0.0", main: "index.js" }),
    "index.js": `new (require("@pulumi/policy").PolicyPack)("empty", { policies: [${policy}] });\n`,
  };
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Times `pulumi preview` from the CLI's start to its exit, with the checkout and with an empty pack. */
export async function measurePreviews(folder: string) {
  const engine = new Engine();
  const empty = writeEmptyPack(join(folder, "empty-pack"));
  const preview =
    (program: () => void, pack: string, expected: string[] = []): Work =>
    async () => {
      const { violations, passed, error, seconds } = await engine.preview(program, { pack });
      const blocking = violations.filter(({ enforcementLevel }) => enforcementLevel === "mandatory");
      assert.deepEqual(
        blocking.map(({ policyName, resourceUrn }) => `${policyName} ${resourceUrn?.split("::").at(-1)}`),
        expected,
      );
      assert.equal(passed, expected.length === 0, error);
      return seconds;
    };
  try {
    // A stack without gkeonprem resources has no place for a fault, so it is planted in an untimed run.
    await preview(() => (declareBuckets(), declareSites(2)), ROOT, ["cidr-overlap site-0-apps"])();
    return await sideBySide(7, {
      foreign: preview(declareBuckets, ROOT),
      foreignEmpty: preview(declareBuckets, empty),
      sites: preview(() => declareSites(100), ROOT, ["cidr-overlap site-98-apps"]),
      sitesEmpty: preview(() => declareSites(100), empty),
    });
  } finally {
    engine.dispose();
  }
}
