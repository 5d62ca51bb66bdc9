#!/usr/bin/env node
import "./setup/require-node.js";
import { Command, CommanderError } from "commander";
import { releaseVersion } from "@/server/platform/version";
import { BAD_INPUT, printError } from "./output";

const program = new Command("countersign")
  .description("Governs and explains trading agents.")
  .version(releaseVersion())
  // Otherwise this --version would take the place of a command's own.
  .enablePositionalOptions()
  .exitOverride();

// One line a command, in the order of --help. Each imports its heavy modules only when it runs.
const commands: { register(program: Command): void }[] = [
  await import("./commands/serve"),
  await import("./commands/worker"),
  await import("./commands/stop"),
  await import("./commands/user"),
  await import("./commands/agent"),
  await import("./commands/status"),
  await import("./commands/halt"),
  await import("./commands/backtest"),
  await import("./commands/decision"),
  await import("./commands/market"),
  await import("./commands/import"),
  await import("./commands/policy"),
  await import("./commands/audit"),
  await import("./commands/backup"),
];

function addJsonOption(command: Command): void {
  const lacksIt = command.commands.length === 0 && !command.options.some((option) => option.long === "--json");
  if (lacksIt) command.option("--json", "print the result as one JSON object");
  command.commands.forEach(addJsonOption);
}

for (const command of commands) command.register(program);
addJsonOption(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else printError(error);
}
