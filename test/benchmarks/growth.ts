import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/tools";
import { planOf } from "../cli/documents";
import { command } from "./commands";
import { sideBySide } from "./measure";

const many = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

/** Inputs on which a careless algorithm is quadratic. Each has a finding that the run must make. */
const INPUTS = [
  {
    what: "copies of one address in each of two pools",
    size: 2000,
    rule: "address-unique",
    make(size: number) {
      const nodes = { "nodePoolConfig.nodeConfigs": many(size, () => ({ nodeIp: "10.30.2.21" })) };
      return { plan: planOf({ bareMetalCluster: {}, bareMetalNodePool: [nodes, { name: "more", ...nodes }] }) };
    },
  },
  {
    what: "glob waivers on as many findings",
    size: 1000,
    rule: "taint-effect",
    waived: true,
    make(size: number) {
      const taints = [{ key: "dedicated", effect: "NoExecute" }];
      const pools = many(size, (index) => ({ name: `pool-${index}-a`, "config.taints": taints }));
      const waivers = many(size, (index) => ({ resource: `*pool-${index}-*`, reason: "Agreed." }));
      return { plan: planOf({ vmwareNodePool: pools }), config: { "taint-effect": { waivers } } };
    },
  },
  {
    what: "taints of one pool, each with an edit",
    size: 1000,
    rule: "taint-effect",
    make(size: number) {
      const taints = many(size, (index) => ({ key: `key-${index}`, effect: "NoExecute" }));
      return { plan: planOf({ vmwareNodePool: { "config.taints": taints } }) };
    },
  },
  {
    what: "`://` in one text",
    size: 80_000,
    rule: "proxy",
    make(size: number) {
      const text = "://".repeat(size);
      return { plan: planOf({ bareMetalCluster: { "proxy.uri": text, bareMetalVersion: text } }) };
    },
  },
];

/** Times `check` on each input, and on ten times as much of it. */
export async function* measureGrowth(folder: string) {
  for (const { what, size, rule, waived = false, make } of INPUTS) {
    const workOf = (amount: number) => {
      const { plan, config } = { config: {}, ...make(amount) };
      const [planFile, configFile] = Object.entries({ plan, config }).map(([kind, content]) => {
        const path = join(folder, `${rule}-${amount}.${kind}.json`);
        writeFileSync(path, JSON.stringify(content));
        return path;
      });
      const args = [join(ROOT, "dist/lib/cli/main.js"), "check", planFile, "--config", configFile, "--format", "json"];
      return command(process.execPath, args, (output) => {
        const { findings, summary } = JSON.parse(output);
        const isFound = findings.some((finding: { rule: string }) => finding.rule === rule);
        assert(isFound, `check missed ${rule}`);
        assert.equal(summary.waived, waived ? amount : 0);
      });
    };
    const names = { small: size.toLocaleString("en"), large: `${(10 * size).toLocaleString("en")} ${what}` };
    yield { names, ...(await sideBySide(3, { small: workOf(size), large: workOf(10 * size) })) };
  }
}
