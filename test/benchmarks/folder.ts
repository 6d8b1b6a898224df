import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/tools";
import { bmctlFile } from "../cli/cluster-files";
import { command } from "./commands";
import { sideBySide } from "./measure";

const CLUSTERS = 1000;

const PARSE = `const [, library, root] = process.argv;
const { parseAllDocuments } = require(library);
const objects = fs.readdirSync(root).flatMap((name) =>
  parseAllDocuments(fs.readFileSync(path.join(root, name, name + ".yaml"), "utf8")).map((one) => one.toJS()));
console.log(objects.filter(({ kind }) => kind === "Cluster").length);`;

/** Times `check` on a bmctl workspace of standalone clusters, and the YAML library on the same files. */
export async function measureFolder(folder: string) {
  const root = join(folder, "bmctl-workspace");
  const faulty = `shop-${CLUSTERS - 2}`;
  for (let index = 0; index < CLUSTERS; index++) {
    const name = `shop-${index}`;
    const [net, pods] = [`10.${40 + (index >> 8)}.${index % 256}`, name === faulty ? "10.96.0.0/16" : undefined];
    mkdirSync(join(root, name), { recursive: true });
    writeFileSync(join(root, name, `${name}.yaml`), bmctlFile({ name, net, pods }));
  }
  const main = join(ROOT, "dist/lib/cli/main.js");
  return sideBySide(15, {
    check: command(process.execPath, [main, "check", "--format", "json", root], (output) => {
      const { findings, summary } = JSON.parse(output);
      const overlaps = findings.filter(({ rule }: { rule: string }) => rule === "cidr-overlap");
      assert(overlaps.length === 1 && overlaps[0].resource.endsWith(faulty), "check missed the planted fault");
      assert.deepEqual([summary.resources, summary.mandatory], [2 * CLUSTERS, 1]);
    }),
    parse: command(process.execPath, ["-e", PARSE, require.resolve("yaml"), root], (output) =>
      assert.equal(Number(output), CLUSTERS),
    ),
  });
}
