import { Command, CommanderError, Option } from "commander";
import { rules } from "../../policies";
import { PROFILES } from "../config/config";
import { InputError } from "../io/input-error";
import { formats } from "../report/formats";
import { printable } from "../util/printable";
import { checkCommand, FAIL_ON } from "./check-command";
import { configCommand } from "./config-command";
import { Files } from "./files";
import { inventoryCommand } from "./inventory-command";
import { EXIT, type Invocation } from "./invocation";
import type { Io } from "./io";
import { rulesCommand } from "./rules-command";
import { version } from "./version";

const FILES =
  "Terraform plans or states (show -json), cdk.tf.json, Pulumi exports or previews, bmctl or gkectl files, listings of gcloud or kubectl, or folders; - is standard input";

const repeated = (value: string, earlier: string[]): string[] => [...earlier, value];
const excludeOption = (): Option =>
  new Option("--exclude <glob>", "pass over these in folders; may be repeated").argParser(repeated).default([], "none");

const profileOption = (): Option =>
  new Option("--profile <name>", "the rules' levels").choices(PROFILES).default("production");

/** The whole command. It gives the exit status, and throws nothing. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  const invocation: Invocation = { io, files: new Files(io), rules };
  let status: number = EXIT.passed;
  const run =
    <Argument, Flags>(
      command: (invocation: Invocation, argument: Argument, flags: Flags) => number | Promise<number>,
    ) =>
    async (argument: Argument, flags: Flags): Promise<void> => {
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
    .option("--config <file>", "levels, options and waivers, as for pulumi --policy-pack-config; overrides the profile")
    .addOption(profileOption())
    .option("--inventory <file>", "the clusters of other stacks: an inventory, or anything that check reads")
    .option("--previous <path>", "the same files as they were, for the change rules")
    .addOption(excludeOption())
    .addOption(new Option("--format <name>", "the report's format").choices(Object.keys(formats)).default("text"))
    .option("--output <file>", "write the report to a file")
    .addOption(
      new Option("--fail-on <level>", "the lowest level that fails the run").choices(FAIL_ON).default("mandatory"),
    )
    .option("--write-baseline <file>", "write the config with a waiver for each of today's findings")
    .addHelpText("after", "\nExit status: 0 passed, 1 findings at or above --fail-on, 2 could not check.")
    .action(run(checkCommand));

  program
    .command("inventory")
    .description("list the files' clusters and pools, for checks in other stacks")
    .argument("<file...>", FILES)
    .addOption(excludeOption())
    .option("--output <file>", "write the inventory to a file")
    .action(run(inventoryCommand));

  program
    .command("rules")
    .description("list the rules, or explain one")
    .argument("[id]", "a rule's id")
    .action(run(rulesCommand));

  program
    .command("config")
    .description("print a profile as a starting config, or validate a config file")
    .argument("[file]", "the config to validate")
    .addOption(profileOption())
    .action(run(configCommand));

  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.couldNotCheck;
    const reason = error instanceof InputError ? error.message : `could not check: ${String(error)}`;
    invocation.files.remark([`gkeonprem-policy: ${reason}`]);
    return EXIT.couldNotCheck;
  }
}
