import { mayExhaustHeap, runGuarded } from "./heap-guard";
import { processIo } from "./io";
import { main } from "./program";

/** Runs the command as this process. */
export async function run(args: readonly string[]): Promise<void> {
  const io = processIo();
  process.exitCode = mayExhaustHeap(args) ? runGuarded(io) : await main(args, io);
}
