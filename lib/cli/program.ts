import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { InputFiles, STDIO } from "../api/input-files";
import { loadRules } from "../api/own-rules";
import { FAIL_ON } from "../api/report";
import { version } from "../api/version";
import { PROFILES } from "../config/config";
import { InputError } from "../io/input-error";
import { formats } from "../report/formats";
import { routeFormats } from "../report/route";
import { isDay } from "../util/days";
import type { Props } from "../util/objects";
import { printable } from "../util/printable";
import { checkCommand } from "./check-command";
import { configCommand } from "./config-command";
import { LargeInput } from "./heap-guard";
import { inventoryCommand } from "./inventory-command";
import { EXIT, type Invocation } from "./invocation";
import { readStdin, type Io } from "./io";
import { OutputFiles } from "./output-files";
import { addFormat } from "./outputs";
import { rulesCommand } from "./rules-command";
import { upgradeCommand } from "./upgrade-command";

const FILES =
  "Terraform plans or states (show -json), cdk.tf.json, Pulumi exports or previews, bmctl or gkectl files, listings of gcloud or kubectl, or folders; - is standard input";

const repeatable = (flags: string, meaning: string) => (): Option =>
  new Option(flags, `${meaning}; may be repeated`)
    .argParser((value, earlier: string[]) => [...earlier, value])
    .default([], "none");
const excludeOption = repeatable("--exclude <glob>", "pass over these in folders");
const configOption = repeatable("--config <file>", "levels, options and waivers, as for pulumi --policy-pack-config");
const inventoryOption = repeatable(
  "--inventory <file>",
  "the clusters of other stacks: an inventory, or anything that check reads",
);

function day(text: string): string {
  if (isDay(text)) return text;
  throw new InvalidArgumentError("Write it as YYYY-MM-DD.");
}

const profileOption = (): Option =>
  new Option("--profile <name>", "the rules' levels").choices(PROFILES).default("production");

/** Runs the whole command, and gives its exit status. It throws only what `io.onSize` does. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  const files = new InputFiles(io.cwd, io.streams, io.onSize);
  const out = new OutputFiles(io, files);
  let status: number = EXIT.passed;
  const run =
    <Argument, Flags extends object>(
      command: (invocation: Invocation, argument: Argument, flags: Flags) => number | Promise<number>,
    ) =>
    async (argument: Argument, flags: Flags): Promise<void> => {
      const { rules: rulesFile, asOf, ...others } = flags as { rules?: string; asOf?: string } & Props;
      const inputs = [argument, others.config, others.inventory, others.previous, others.teamWaivers].flat();
      if (inputs.includes(STDIO) && !files.streams.has(STDIO)) files.streams.set(STDIO, await readStdin(io));
      const now = asOf === undefined ? io.now : new Date(asOf);
      const invocation = {
        now,
        colour: () => io.colour,
        files,
        out,
        rulesFile,
        ...(await loadRules(files, rulesFile)),
      };
      status = await command(invocation, argument, flags);
    };

  const program = new Command("gkeonprem-policy")
    .description("Checks Google Distributed Cloud (gkeonprem) clusters and node pools before they are created.")
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: io.stdout,
      writeErr: io.stderr,
      outputError: (text, write) => write(text.split("\n").map(printable).join("\n")),
    });

  program
    .command("check")
    .description("check the files as one fleet")
    .argument("<file...>", FILES)
    .addOption(configOption())
    .addOption(profileOption())
    .addOption(inventoryOption())
    .addOption(repeatable("--previous <path>", "the same files as they were, for the change rules")())
    .option("--team-waivers <file>", "a team's own waivers, within the limits that the config sets")
    .addOption(excludeOption())
    .option("--source <folder>", "the Terraform configuration or Pulumi program, for the line to edit")
    .addOption(
      new Option("--format <name[=file]>", `${Object.keys(formats).join(", ")}; may be repeated, each with its file`)
        .argParser(addFormat)
        .default([], "text"),
    )
    .option("--output <file>", "write the report to a file")
    .addOption(
      new Option("--fail-on <level>", "the lowest level that fails the run").choices(FAIL_ON).default("mandatory"),
    )
    .option("--verbose", "also show waived findings, every note and the lists of rules")
    .option("--write-baseline <file>", "write the config with a waiver for each of today's findings")
    .option("--blocking-only", "let --write-baseline waive only the findings that block")
    .option("--prune-baseline <file>", "drop the waivers of repaired faults from the file, and add none")
    .option("--expires <date>", "the last day of the baseline's new waivers", day)
    .option("--prune", "drop the waivers of repaired faults from the baseline")
    .addHelpText("after", "\nExit status: 0 passed, 1 findings at or above --fail-on, 2 could not check.")
    .action(run(checkCommand));

  program
    .command("upgrade")
    .description("print for each site the fewest steps to a release")
    .argument("<file...>", FILES)
    .option("--to <minor>", "such as 1.36 (default: the oldest supported minor)")
    .addOption(configOption())
    .addOption(inventoryOption())
    .addOption(excludeOption())
    .addOption(new Option("--format <name>", "the route's format").choices(Object.keys(routeFormats)).default("text"))
    .option("--output <file>", "write the route to a file")
    .addHelpText("after", "\nExit status: 0 every site has a route, 1 one has none, 2 could not tell.")
    .action(run(upgradeCommand));

  program
    .command("inventory")
    .description("list the files' clusters and pools for other stacks, or merge inventories")
    .argument("[file...]", FILES)
    .addOption(excludeOption())
    .option("--output <file>", "write the inventory to a file")
    .option("--update <inventory>", "replace what these sources had in an inventory, and keep the rest")
    .option("--name <source>", "say that the files are the whole of the source of this name")
    .addOption(repeatable("--drop <source>", "remove a source from --update's file: a name, PROJECT/STACK or a path")())
    .action(run(inventoryCommand));

  program
    .command("rules")
    .description("list the rules and their levels under a config, or explain one")
    .argument("[id]", "a rule's id")
    .addOption(configOption())
    .addOption(profileOption())
    .action(run(rulesCommand));

  program
    .command("config")
    .description("print a starting config, validate a config file, or merge several for Pulumi")
    .argument("[file...]", "one config to validate, or several to merge")
    .addOption(configOption())
    .addOption(inventoryOption())
    .option("--schema", "print the JSON Schema of a config")
    .addOption(profileOption())
    .action(run(configCommand));

  for (const command of program.commands)
    command
      .option("--rules <file>", "a module whose export `rules` is the whole list of rules")
      .option("--as-of <date>", "take this day for today", day);

  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof LargeInput) throw error;
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.couldNotCheck;
    const reason = error instanceof InputError ? error.message : `could not check: ${String(error)}`;
    out.remark([`gkeonprem-policy: ${reason}`]);
    return EXIT.couldNotCheck;
  }
}
