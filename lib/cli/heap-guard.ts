import { once } from "node:events";
import { readFileSync } from "node:fs";
import { EXIT } from "./invocation";
import { writeTo } from "./io";

// Node aborts when its heap is full, and not even a thread can always catch that. An input that might fill it is
// therefore checked in a second process, whose end the first can explain.

const FIRST_PROCESS = "GKEONPREM_POLICY_FIRST_PROCESS";
const SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;
/** No input has been seen to take this much heap for each of its bytes. */
const HEAP_PER_BYTE = 200;
/** Asking Node for the real limit loads a module that a small input can do without. */
const SMALLEST_HEAP = 16 * 2 ** 20;

/** The run stops with this before it has parsed or written anything, and starts again in a second process. */
export class LargeInput extends Error {}

export function stopIfLarge(bytes: number): void {
  if (bytes * HEAP_PER_BYTE > SMALLEST_HEAP && bytes * HEAP_PER_BYTE > heapLimit()) throw new LargeInput();
}

function heapLimit(): number {
  return process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
}

type Streams = Map<string, Buffer>;

/** In the second process, gives the pipes that the first has read. In the first, gives undefined. */
export function handedOver(): Streams | undefined {
  const first = Number(process.env[FIRST_PROCESS]);
  if (!first) return undefined;
  // The first process cannot pass SIGKILL on, and the main thread is too busy to notice that it is gone.
  const watch = `setInterval(() => process.ppid === ${first} || process.kill(process.pid, "SIGKILL"), 50)`;
  new (process.getBuiltinModule("node:worker_threads").Worker)(watch, { eval: true, execArgv: [] }).unref();
  return process.getBuiltinModule("node:v8").deserialize(readFileSync(0)) as Streams;
}

/** Runs this same command line in a second process that ends with this one, and gives its exit status. */
export async function runInSecondProcess(streams: Streams): Promise<number> {
  const child = process
    .getBuiltinModule("node:child_process")
    .spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
      stdio: ["pipe", "inherit", "pipe"],
      env: { ...process.env, [FIRST_PROCESS]: String(process.pid) },
    });
  let [stderr, received]: [string, NodeJS.Signals?] = [""];
  for (const signal of SIGNALS) process.once(signal, () => (received = signal) && child.kill("SIGKILL"));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  child.stdin.on("error", () => undefined).end(process.getBuiltinModule("node:v8").serialize(streams));
  const [status] = (await once(child, "close")) as [number | null];
  if (received) process.kill(process.pid, received);

  if (status !== null && status <= EXIT.couldNotCheck) {
    writeTo(2, stderr);
    return status;
  }
  const mebibytes = Math.ceil(heapLimit() / 2 ** 20);
  const cause = /heap|out of memory/i.test(stderr)
    ? `the input is too large for Node's heap of ${mebibytes} MiB; raise it with NODE_OPTIONS=--max-old-space-size=${mebibytes * 2}`
    : "could not check: the process was killed, perhaps for want of memory";
  writeTo(2, `gkeonprem-policy: ${cause}\n`);
  return EXIT.couldNotCheck;
}
