#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { PROFILES } from "../config/config";
import { formats } from "../report/formats";
import { InputError } from "../io/json";
import { printable } from "../util/printable";
import { checkCommand, FAIL_ON } from "./check-command";
import { configCommand } from "./config-command";
import { inventoryCommand } from "./inventory-command";
import { rulesCommand } from "./rules-command";
import { version } from "./version";

const COULD_NOT_CHECK = 2;
const FILES = "Terraform plans or states (show -json), cdk.tf.json, Pulumi exports or previews; - is standard input";

const profileOption = (): Option =>
  new Option("--profile <name>", "the rules' levels").choices(PROFILES).default("production");

const program = new Command("gkeonprem-policy")
  .description("Checks Google Distributed Cloud (gkeonprem) clusters and node pools before they are created.")
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) });

program
  .command("check")
  .description("check the files as one fleet")
  .argument("<file...>", FILES)
  .option("--config <file>", "levels, options and waivers, as for pulumi --policy-pack-config; overrides the profile")
  .addOption(profileOption())
  .option("--inventory <file>", "the clusters of other stacks, from the inventory command")
  .addOption(new Option("--format <name>", "the report's format").choices(Object.keys(formats)).default("text"))
  .option("--output <file>", "write the report to a file")
  .addOption(
    new Option("--fail-on <level>", "the lowest level that fails the run").choices(FAIL_ON).default("mandatory"),
  )
  .option("--write-baseline <file>", "write the config with a waiver for each of today's findings")
  .addHelpText("after", "\nExit status: 0 passed, 1 findings at or above --fail-on, 2 could not check.")
  .action(checkCommand);

program
  .command("inventory")
  .description("list the files' clusters and pools, for checks in other stacks")
  .argument("<file...>", FILES)
  .option("--output <file>", "write the inventory to a file")
  .action(inventoryCommand);

program
  .command("rules")
  .description("list the rules, or explain one")
  .argument("[id]", "a rule's id")
  .action(rulesCommand);

program
  .command("config")
  .description("print a profile as a starting config, or validate a config file")
  .argument("[file]", "the config to validate")
  .addOption(profileOption())
  .action(configCommand);

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_CHECK;
    return;
  }
  const reason = error instanceof InputError ? error.message : `could not check: ${String(error)}`;
  process.stderr.write(`gkeonprem-policy: ${printable(reason)}\n`);
  process.exitCode = COULD_NOT_CHECK;
}

// A reader that has gone away, as `head` does, changes nothing about the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});
process.stderr.on("error", () => undefined);
program.parseAsync().catch(fail);
