import { handedOver, runInSecondProcess, stopIfLarge } from "./heap-guard";
import { EXIT } from "./invocation";
import { processIo, writeTo } from "./io";
import { main } from "./program";

/** Runs the command as this process. */
export async function run(args: readonly string[]): Promise<void> {
  // A rules module can end the process, and that must not look like a pass.
  const cutShort = (): void => {
    writeTo(2, "gkeonprem-policy: could not check: the run ended before its verdict\n");
    process.exitCode = EXIT.couldNotCheck;
  };
  process.once("exit", cutShort);
  const given = handedOver();
  const streams = given ?? new Map<string, Buffer>();
  const io = Object.assign(processIo(), { streams, onSize: given ? undefined : stopIfLarge });
  process.exitCode = await main(args, io).catch(() => runInSecondProcess(streams));
  process.off("exit", cutShort);
  // It can also leave a timer behind, which would keep the process alive.
  if (args.some((arg) => arg.startsWith("--rules")))
    process.stderr.write("", () => process.stdout.write("", () => process.exit()));
}
