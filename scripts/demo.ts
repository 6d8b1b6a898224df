import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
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
  show(choices: Choices, inventory?: string): Promise<Verdict>;
  /** Shows it too, and gives the export of a stack that holds the fleet. */
  deploy(choices: Choices): Promise<{ verdict: Verdict; exported: string }>;
  dispose?(): void;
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
  const run = async (operation: "preview" | "up", choices: Choices, inventory?: string): Promise<Verdict> => {
    console.log(`$ pulumi ${operation} --policy-pack .${inventory ? " --policy-pack-config policy.json" : ""}\n`);
    const options = inventory ? { config: { fleet: { inventory } } } : {};
    const { passed, violations, output, error } = await engine[operation](() => declareFleet(choices), options);
    console.log(output.replace(STAND_IN_NOISE, ""));
    if (passed) return "passed";
    if (violations.some(({ enforcementLevel }) => enforcementLevel === "mandatory")) return "was blocked";
    console.error(error);
    return "failed";
  };
  return {
    show: (choices, inventory) => run("preview", choices, inventory),
    deploy: async (choices) => ({ verdict: await run("up", choices), exported: await engine.export() }),
    dispose: () => engine.dispose(),
  };
}

function throughCheck(): Stage {
  const declared = (choices: Choices): ReturnType<typeof declaredBy> => declaredBy(() => declareFleet(choices));
  const show: Stage["show"] = async (choices, inventory) => {
    console.log(`$ gkeonprem-policy check -${inventory ? " --inventory inventory.json" : ""}\n`);
    const resources = await declared(choices);
    const input = JSON.stringify({ version: 3, deployment: { resources } });
    return command(["check", "-", ...(inventory ? ["--inventory", inventory] : [])], input);
  };
  return {
    show,
    deploy: async (choices) => ({
      verdict: await show(choices),
      exported: JSON.stringify({ version: 3, deployment: { resources: await declared(choices) } }),
    }),
  };
}

async function play(stage: Stage, folder: string): Promise<boolean> {
  console.log("\n=== The faulty fleet in examples/fleet ===\n");
  const first = await stage.show(faulty);
  console.log("\n=== Its corrected twin ===\n");
  const { verdict: second, exported } = await stage.deploy(corrected);
  console.log("\n=== The same with another pod range, against its own inventory ===\n");
  console.log("$ gkeonprem-policy inventory export.json --output inventory.json");
  const [state, inventory] = [join(folder, "export.json"), join(folder, "inventory.json")];
  writeFileSync(state, exported);
  command(["inventory", state, "--output", inventory], "");
  const third = await stage.show(changed, inventory);
  console.log(`\nThe faulty fleet ${first}, the corrected fleet ${second}, and its changed pod range ${third}.`);
  return first === "was blocked" && second === "passed" && third === "was blocked";
}

async function main(): Promise<void> {
  const hasPulumi = findTool("pulumi") !== undefined;
  if (!hasPulumi) console.log("No Pulumi CLI: install pulumi or micromamba for a real preview. Using `check` instead.");
  else console.log("The CLI and the SDK are real. The gcp provider is a stand-in that creates nothing.");
  const stage = hasPulumi ? throughPulumi() : throughCheck();
  const folder = mkdtempSync(join(tmpdir(), "gkeonprem-demo-"));
  try {
    process.exitCode = (await play(stage, folder)) ? 0 : 1;
  } finally {
    stage.dispose?.();
    rmSync(folder, { recursive: true, force: true });
  }
}

void main();
