import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { changed, corrected, faulty, type Choices } from "../examples/fleet/choices";
import { declareFleet } from "../examples/fleet/fleet";
import { Engine } from "./engine/engine";
import { declaredBy } from "./engine/mock-run";
import { findTool, ROOT } from "./tools";

type Verdict = "passed" | "was blocked" | "failed";

interface Stage {
  /** Shows what the pack says of a fleet. */
  show(choices: Choices): Promise<Verdict>;
  /** Shows it too, and makes the fleet the previous state of what is shown next. */
  deploy(choices: Choices): Promise<Verdict>;
  dispose(): void;
}

/** Progress dots, and Pulumi's warnings that the providers are stand-ins. */
const STAND_IN_NOISE = /^(?:@ .*|.* warning: using pulumi-.* from \$PATH .*|.* \d+ warnings)\n/gm;

function command(args: string[], input: string): Verdict {
  const main = join(ROOT, "dist/lib/cli/main.js");
  const { status } = spawnSync(process.execPath, [main, ...args], { input, stdio: ["pipe", "inherit", "inherit"] });
  return status === 0 ? "passed" : status === 1 ? "was blocked" : "failed";
}

function throughPulumi(): Stage {
  const engine = new Engine();
  const run = async (operation: "preview" | "up", choices: Choices): Promise<Verdict> => {
    console.log(`$ pulumi ${operation} --policy-pack .\n`);
    const { passed, violations, output, error } = await engine[operation](() => declareFleet(choices));
    console.log(output.replace(STAND_IN_NOISE, ""));
    if (passed) return "passed";
    if (violations.some(({ enforcementLevel }) => enforcementLevel === "mandatory")) return "was blocked";
    console.error(error);
    return "failed";
  };
  return {
    show: (choices) => run("preview", choices),
    deploy: (choices) => run("up", choices),
    dispose: () => engine.dispose(),
  };
}

function throughCheck(): Stage {
  const folder = mkdtempSync(join(tmpdir(), "gkeonprem-demo-"));
  const previous = join(folder, "deployed.json");
  const exportOf = async (choices: Choices): Promise<string> =>
    JSON.stringify({ version: 3, deployment: { resources: await declaredBy(() => declareFleet(choices)) } });
  const show: Stage["show"] = async (choices) => {
    const isDeployed = existsSync(previous);
    console.log(`$ gkeonprem-policy check -${isDeployed ? " --previous deployed.json" : ""}\n`);
    return command(["check", "-", ...(isDeployed ? ["--previous", previous] : [])], await exportOf(choices));
  };
  return {
    show,
    async deploy(choices) {
      const verdict = await show(choices);
      writeFileSync(previous, await exportOf(choices));
      return verdict;
    },
    dispose: () => rmSync(folder, { recursive: true, force: true }),
  };
}

async function play(stage: Stage): Promise<boolean> {
  console.log("\n=== The faulty fleet in examples/fleet ===\n");
  const first = await stage.show(faulty);
  console.log("\n=== Its corrected twin ===\n");
  const second = await stage.deploy(corrected);
  console.log("\n=== The next day, with another pod range ===\n");
  const third = await stage.show(changed);
  console.log(`\nThe faulty fleet ${first}, the corrected fleet ${second}, and its changed pod range ${third}.`);
  return first === "was blocked" && second === "passed" && third === "was blocked";
}

async function main(): Promise<void> {
  const hasPulumi = findTool("pulumi") !== undefined;
  if (!hasPulumi) console.log("No Pulumi CLI: install pulumi or micromamba for a real preview. Using `check` instead.");
  else console.log("The CLI and the SDK are real. The gcp provider is a stand-in that creates nothing.");
  const stage = hasPulumi ? throughPulumi() : throughCheck();
  try {
    process.exitCode = (await play(stage)) ? 0 : 1;
  } finally {
    stage.dispose();
  }
}

void main();
