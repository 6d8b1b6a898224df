import { statSync } from "node:fs";
import { EXIT } from "./invocation";

// Node aborts when its heap is full, and nothing in the process can catch that. So an input that might fill it is
// checked in a second process, whose end the first can explain.

const GUARDED = "GKEONPREM_POLICY_GUARDED";
/** More heap than a byte of any input has been seen to take. */
const HEAP_PER_BYTE = 200;
/** Asking Node for the real limit loads a module that a small input can do without. */
const SMALLEST_HEAP = 16 * 2 ** 20;

export function mayExhaustHeap(args: readonly string[]): boolean {
  if (process.env[GUARDED]) return false;
  let bytes = 0;
  for (const path of args.map((arg) => arg.replace(/^--[\w-]+=/, ""))) {
    // A second process would not inherit such a descriptor.
    if (/^\/(?:dev|proc\/self)\/fd\//.test(path)) return false;
    bytes += path === "-" ? Infinity : sizeOf(path);
  }
  return bytes * HEAP_PER_BYTE > SMALLEST_HEAP && bytes * HEAP_PER_BYTE > heapLimit();
}

function heapLimit(): number {
  return process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
}

function sizeOf(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? Infinity : stats.size;
  } catch {
    return 0;
  }
}

/** Runs this same command line in a second process, and gives its exit status. */
export function runGuarded(): number {
  const { status, stderr } = process
    .getBuiltinModule("node:child_process")
    .spawnSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
      stdio: ["inherit", "inherit", "pipe"],
      env: { ...process.env, [GUARDED]: "1" },
      encoding: "utf8",
      maxBuffer: Infinity,
    });
  if (status !== null && status <= EXIT.couldNotCheck) {
    if (stderr) console.error("%s", stderr.trimEnd());
    return status;
  }
  const mebibytes = Math.ceil(heapLimit() / 2 ** 20);
  const cause = /heap|out of memory/i.test(stderr)
    ? `the input is too large for Node's heap of ${mebibytes} MiB; raise it with NODE_OPTIONS=--max-old-space-size=${mebibytes * 2}`
    : "could not check: the process was killed, perhaps for want of memory";
  console.error(`gkeonprem-policy: ${cause}`);
  return EXIT.couldNotCheck;
}
