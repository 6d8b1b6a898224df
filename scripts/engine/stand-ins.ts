import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";

/** A passphrase would cost each command a second or two of key derivation. */
export const SECRETS_PROVIDER = "hashivault://stand-in";

/** Answers Vault's transit calls with the text that they bring, and so protects nothing. */
async function startVault(): Promise<number> {
  const server = createServer((request, response) => {
    json(request).then(
      (body) => {
        const { plaintext, ciphertext } = body as Record<string, string | undefined>;
        response.end(JSON.stringify({ data: { plaintext: ciphertext, ciphertext: plaintext } }));
      },
      () => response.writeHead(400).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return (server.address() as AddressInfo).port;
}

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

/** The variables that lead the CLI to the stand-ins. They keep no state, so one of each serves until this process ends. */
export function standIns(): Promise<Record<string, string>> {
  return (started ??= Promise.all([startVault(), startProvider()]).then(([vault, provider]) => ({
    VAULT_SERVER_URL: `http://127.0.0.1:${vault}`,
    VAULT_SERVER_TOKEN: "made-up",
    ECHO_PROVIDER_PORT: provider,
  })));
}
