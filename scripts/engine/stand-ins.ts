import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { join } from "node:path";

/** In a process of its own, since the SDK's provider server takes over the handling of uncaught errors. */
function startProvider(): Promise<string> {
  const args = ["--require", require.resolve("tsx/cjs"), join(__dirname, "echo-provider.ts"), "no-engine"];
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  return new Promise((resolve, reject) => {
    child.once("error", reject).once("exit", () => reject(new Error("The stand-in provider did not start.")));
    child.stdout.once("data", (port: Buffer) => {
      for (const handle of [child, child.stdin as Socket, child.stdout as Socket]) handle.unref();
      resolve(port.toString().trim());
    });
  });
}

let started: Promise<Record<string, string>> | undefined;

/** The variable that leads the CLI to the stand-in provider. It keeps no state, so one serves until this process ends. */
export function standIns(): Promise<Record<string, string>> {
  return (started ??= startProvider().then((port) => ({ ECHO_PROVIDER_PORT: port })));
}
