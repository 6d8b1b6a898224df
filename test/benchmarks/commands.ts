import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { requireTool, ROOT } from "../../scripts/tools";
import { sideBySide, type Work } from "./measure";
import { planOf } from "./plan";

const MAIN = join(ROOT, "dist/lib/cli/main.js");

export function command(program: string, args: string[], verify: (output: string) => void, env = process.env): Work {
  return async () => {
    const start = performance.now();
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"], env });
    const [output] = await Promise.all([text(child.stdout), once(child, "close")]);
    const seconds = (performance.now() - start) / 1000;
    verify(output);
    return seconds;
  };
}

/** Times `check` on one site against a Node process that does nothing. */
export function measureStart(folder: string, env = process.env) {
  const plan = join(folder, "plan-1.json");
  writeFileSync(plan, planOf(1));
  return sideBySide(31, {
    check: command(
      process.execPath,
      [MAIN, "check", plan],
      (output) => assert.match(output, /Checked 3 resources/),
      env,
    ),
    node: command(process.execPath, ["-e", "0"], (output) => assert.equal(output, ""), env),
  });
}

/** Times `check`, Conftest and the JSON parser, each from its start to its exit. */
export async function measureCommands(folder: string) {
  const onPlanOf = (sites: number) => {
    const plan = join(folder, `plan-${sites}.json`);
    const json = planOf(sites);
    writeFileSync(plan, json);
    console.error(`The plan of ${sites} sites is ${(json.length / 1e6).toFixed(0)} MB.`);
    const faulty = `module.site[${sites - 2}]`;
    const parse = `console.log(JSON.parse(fs.readFileSync(process.argv[1], "utf8")).resource_changes.length)`;
    const rego = join(__dirname, "five-checks.rego");
    return {
      check: command(process.execPath, [MAIN, "check", "--format", "json", plan], (output) => {
        const { findings, summary } = JSON.parse(output);
        const overlaps = findings.filter(({ rule }: { rule: string }) => rule === "cidr-overlap");
        assert(overlaps.length === 1 && overlaps[0].resource.startsWith(faulty), "check missed the planted fault");
        assert.deepEqual([summary.resources, summary.mandatory], [3 * sites, 1]);
      }),
      conftest: command(requireTool("conftest"), ["test", "--no-color", "--policy", rego, plan], (output) =>
        assert(output.includes(`cidr-overlap ${faulty}`) && output.includes(" 1 failure"), output),
      ),
      parse: command(process.execPath, ["-e", parse, plan], (output) => assert.equal(Number(output), 3 * sites)),
    };
  };
  const [small, large] = [onPlanOf(1000), onPlanOf(10_000)];
  return sideBySide(7, { ...small, checkLarge: large.check, parseLarge: large.parse });
}

/** Times `upgrade` against `check`, on sites that are four minors behind. */
export function measureUpgrade(folder: string) {
  const plan = join(folder, "plan-behind.json");
  writeFileSync(plan, planOf(1000).replace(/"1\.3\d\.\d+-gke\.\d+"/g, '"1.32.1100-gke.84"'));
  const run = (...args: string[]) => [MAIN, ...args, "--format", "json", "--as-of", "2026-11-01", plan];
  return sideBySide(7, {
    upgrade: command(process.execPath, run("upgrade", "--to", "1.36"), (output) =>
      assert.equal(JSON.parse(output).steps.filter(({ to }: { to: string }) => to === "1.36").length, 2000),
    ),
    check: command(process.execPath, run("check"), (output) =>
      assert.equal(JSON.parse(output).summary.resources, 3000),
    ),
  });
}
