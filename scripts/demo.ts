import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { corrected, faulty, type Choices } from "../examples/fleet/choices";
import { declareFleet } from "../examples/fleet/fleet";
import { Engine } from "./engine/engine";
import { declaredBy } from "./engine/mock-run";
import { findTool, ROOT } from "./tools";

/** Shows what the pack says of a fleet, and tells whether it was blocked by a finding. */
type Show = (choices: Choices) => Promise<"passed" | "blocked" | "failed">;

/** Progress dots, and Pulumi's warnings that the providers are stand-ins. */
const STAND_IN_NOISE = /^(?:@ .*|.* warning: using pulumi-.* from \$PATH .*|.* \d+ warnings)\n/gm;

const throughPulumi: Show = async (choices) => {
  const engine = new Engine();
  try {
    console.log("$ pulumi preview --policy-pack .\n");
    const { passed, violations, output, error } = await engine.preview(() => declareFleet(choices));
    console.log(output.replace(STAND_IN_NOISE, ""));
    if (passed) return "passed";
    if (violations.some(({ enforcementLevel }) => enforcementLevel === "mandatory")) return "blocked";
    console.error(error);
    return "failed";
  } finally {
    engine.dispose();
  }
};

const throughCheck: Show = async (choices) => {
  console.log("$ gkeonprem-policy check -\n");
  const input = JSON.stringify({
    version: 3,
    deployment: { resources: await declaredBy(() => declareFleet(choices)) },
  });
  const command = [join(ROOT, "dist/lib/cli/main.js"), "check", "-"];
  const { status } = spawnSync(process.execPath, command, { input, stdio: ["pipe", "inherit", "inherit"] });
  return status === 0 ? "passed" : status === 1 ? "blocked" : "failed";
};

async function main(): Promise<void> {
  const hasPulumi = findTool("pulumi") !== undefined;
  if (!hasPulumi) console.log("No Pulumi CLI: install pulumi or micromamba for a real preview. Using `check` instead.");
  else console.log("The CLI and the SDK are real. The gcp provider is a stand-in that creates nothing.");
  const show = hasPulumi ? throughPulumi : throughCheck;
  console.log("\n=== The faulty fleet in examples/fleet ===\n");
  const first = await show(faulty);
  console.log("\n=== Its corrected twin ===\n");
  const second = await show(corrected);
  console.log(`\nThe faulty fleet ${first === "blocked" ? "was blocked" : first}, and the corrected fleet ${second}.`);
  process.exitCode = first === "blocked" && second === "passed" ? 0 : 1;
}

void main();
