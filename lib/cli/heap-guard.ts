import { fileError } from "../io/files";
import { printable } from "../util/printable";
import { EXIT } from "./invocation";
import { processIo, writeTo, type Io } from "./io";

// Node aborts when its main heap is full, and nothing can catch that. An input that might fill it is therefore checked
// in a thread, whose end can be explained. Unlike a second process, a thread cannot outlive the command.

const IN_THREAD = "GKEONPREM_POLICY_IN_THREAD";
/** No input has been seen to take this much heap for each of its bytes. */
const HEAP_PER_BYTE = 200;
/** Asking Node for the real limit loads a module that a small input can do without. */
const SMALLEST_HEAP = 16 * 2 ** 20;

/** The run stops with this before it has parsed or written anything, and starts again in a thread. */
export class LargeInput extends Error {}

export function stopIfLarge(bytes: number): void {
  if (bytes * HEAP_PER_BYTE > SMALLEST_HEAP && bytes * HEAP_PER_BYTE > heapLimit()) throw new LargeInput();
}

function heapLimit(): number {
  return process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
}

type Handover = Required<Pick<Io, "streams" | "colour">>;

/** Gives the thread's own `Io`, which writes through the main thread, and undefined in the main thread. */
export function threadIo(): Io | undefined {
  if (!process.env[IN_THREAD]) return undefined;
  const threads = process.getBuiltinModule("node:worker_threads");
  const { streams, colour } = threads.workerData as Handover;
  return {
    ...processIo((...message) => threads.parentPort?.postMessage(message)),
    // A buffer arrives as a plain array of bytes.
    streams: new Map(
      [...streams].map(([path, { buffer, byteOffset, length }]) => [path, Buffer.from(buffer, byteOffset, length)]),
    ),
    colour,
  };
}

/** Runs the same command line in a thread, and gives its exit status. */
export function runInThread(args: readonly string[], workerData: Handover): Promise<number> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const env = { ...process.env, [IN_THREAD]: "1" };
  const thread = new Worker(process.argv[1] ?? "", { argv: [...args], env, workerData });
  return new Promise((resolve) => {
    const fail = (cause: string): void => {
      writeTo(2, `gkeonprem-policy: ${cause}\n`);
      resolve(EXIT.couldNotCheck);
    };
    thread.on("message", ([descriptor, text]: [number, string]) => {
      try {
        writeTo(descriptor, text);
      } catch (error) {
        fail(`stdout: ${fileError(error).message}`);
      }
    });
    thread.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") return fail(`could not check: ${printable(String(error))}`);
      const mebibytes = Math.ceil(heapLimit() / 2 ** 20);
      fail(
        `the input is too large for Node's heap of ${mebibytes} MiB; raise it with NODE_OPTIONS=--max-old-space-size=${mebibytes * 2}`,
      );
    });
    thread.on("exit", resolve);
  });
}
