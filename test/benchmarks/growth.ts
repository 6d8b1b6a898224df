import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/tools";
import { bmctlFile } from "../cli/cluster-files";
import { exportOf, OVERLAP, planOf } from "../cli/documents";
import { metal, under } from "../engine/support";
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
  {
    what: "findings in one YAML list",
    size: 2000,
    rule: "address-syntax",
    make: (size: number) => ({ yaml: bmctlFile() + many(size, (index) => `    - address: node-${index}\n`).join("") }),
  },
  {
    what: "findings behind YAML aliases",
    size: 500,
    rule: "address-syntax",
    make(size: number) {
      const anchors = many(size, (index) => `    - &node-${index} { address: node-${index} }\n`).join("");
      const aliases = many(size, (index) => `    - *node-${index}\n`).join("");
      return {
        yaml: bmctlFile().replace(
          "  nodes:\n    - address: 10.40.1.21",
          `  spare:\n${anchors}  nodes:\n${aliases}    - address: 10.40.1.21`,
        ),
      };
    },
  },
  {
    what: "sites with the same cluster names, a plan each",
    size: 100,
    rule: "cidr-overlap",
    make: (size: number) => ({ lines: many(size, () => JSON.stringify(planOf(OVERLAP))).join("\n") }),
  },
  {
    what: "bmctl sites with the same cluster names",
    size: 100,
    rule: "cidr-overlap",
    make: (size: number) => ({
      files: many(
        size,
        (index) =>
          `${bmctlFile({ name: "admin", type: "admin", net: "10.41.1" })}---\n${bmctlFile({ type: "user", pods: index ? undefined : "10.96.0.0/16" })}`,
      ),
    }),
  },
  {
    what: "clusters, each with ten `BGPPeer` objects",
    size: 100,
    rule: "cidr-overlap",
    make(size: number) {
      const peer = (cluster: number, index: number) =>
        `---\napiVersion: networking.gke.io/v1\nkind: BGPPeer\nmetadata: { name: peer-${index}, namespace: cluster-shop-${cluster} }\n`;
      const site = (cluster: number) =>
        bmctlFile({ name: `shop-${cluster}`, pods: cluster ? undefined : "10.96.0.0/16" }) +
        many(10, (index) => peer(cluster, index)).join("");
      return { yaml: many(size, site).join("---\n") };
    },
  },
  {
    what: "sites in a state, outside the address plan",
    size: 200,
    rule: "address-plan",
    make(size: number, isClean = false) {
      const cluster = (index: number) => ({ name: `shop-${index}`, adminClusterMembership: `admin-${index}` });
      const pods = [isClean ? "192.168.0.0/16" : "172.16.0.0/12"];
      const state = exportOf({ vmwareCluster: many(size, cluster) });
      return { plan: state, config: { "address-plan": { plans: [{ pods }] } } };
    },
  },
  {
    what: "ranges in one address plan",
    size: 200,
    rule: "address-plan",
    make(size: number, isClean = false) {
      const subnet = (index: number) => `10.${100 + (index >> 8)}.${index & 255}`;
      const clusters = many(size, (index) =>
        JSON.parse(
          JSON.stringify(metal(`shop-${index}`, 0, under(`admin-${index}`))).replaceAll("10.40.0", subnet(index)),
        ),
      );
      const nodes = many(size, (index) => `${subnet(isClean ? index : index + size)}.0/24`);
      return { plan: planOf({ bareMetalCluster: clusters }), config: { "address-plan": { plans: [{ nodes }] } } };
    },
  },
  {
    what: "unknown keys",
    size: 500,
    rule: "unknown-keys",
    make(size: number, isClean = false) {
      const keys = many(size, (index) => `${isClean ? "    " : "  "}clusterSetting${index}: a\n`).join("");
      return { yaml: bmctlFile() + (isClean ? "  labels:\n" : "") + keys };
    },
  },
  {
    what: "folders of bmctl files that repeat two cluster names",
    size: 100,
    rule: "cidr-overlap",
    make(size: number, isClean = false) {
      const site = (index: number) => {
        const [own, pods] = [isClean ? `-${index}` : "", index || isClean ? undefined : "10.96.0.0/16"];
        return {
          "admin.yaml": bmctlFile({ name: `admin${own}`, type: "admin", net: "10.41.1" }),
          "user.yaml": bmctlFile({ name: `shop${own}`, type: "user", pods }),
        };
      };
      return { folders: many(size, site) };
    },
  },
];

/** Times `check` on each input, and on ten times as much of it. */
export async function* measureGrowth(folder: string) {
  for (const { what, size, rule, waived = false, make } of INPUTS) {
    if (!what.includes(process.env.SHAPE ?? "")) continue;
    const workOf = (amount: number, isClean?: boolean) => {
      const { config = {}, ...made } = make(amount, isClean) as { config?: object } & Record<string, string | object>;
      const root = mkdtempSync(join(folder, "growth-"));
      const [[kind, content]] = Object.entries(made);
      [content].flat().forEach((one, index) => {
        if (kind === "folders") {
          mkdirSync(join(root, `site-${index}`));
          for (const [name, text] of Object.entries(one)) writeFileSync(join(root, `site-${index}`, name), text);
          return;
        }
        const name = `${index}.${kind === "plan" || kind === "lines" ? "json" : "yaml"}`;
        writeFileSync(join(root, name), typeof one === "string" ? one : JSON.stringify(one));
      });
      writeFileSync(`${root}.json`, JSON.stringify(config));
      const args = [join(ROOT, "dist/lib/cli/main.js"), "check", root, "--config", `${root}.json`, "--format", "json"];
      return command(process.execPath, args, (output) => {
        const { findings, summary } = JSON.parse(output);
        const isFound = findings.some((finding: { rule: string }) => finding.rule === rule);
        assert.equal(isFound, !isClean, `check was wrong about ${rule}`);
        assert.equal(summary.waived, waived ? amount : 0);
      });
    };
    const names = { small: size.toLocaleString("en"), large: `${(10 * size).toLocaleString("en")} ${what}` };
    const clean = String(make).includes("isClean") ? { clean: workOf(10 * size, true) } : {};
    yield { names, ...(await sideBySide(3, { small: workOf(size), large: workOf(10 * size), ...clean })) };
  }
}
