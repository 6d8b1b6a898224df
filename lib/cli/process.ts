import { processIo } from "./io";
import { main } from "./program";

/** Runs the command as this process. */
export async function run(args: readonly string[]): Promise<void> {
  process.exitCode = await main(args, processIo());
}
