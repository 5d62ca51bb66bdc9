import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { DEFAULT_CLEARANCE } from "@/server/auth/defaults";
import { ROLES } from "@/server/auth/roles";
import { wordsIn } from "@/server/cli/option-values";
import { type OutputOptions, printResult, withDatabase } from "@/server/cli/output";
import { CLASSIFICATIONS } from "@/server/mesh/classification";
import { CountersignError } from "@/server/platform/errors";
import { parseInput } from "@/server/platform/parse";

type ResetOptions = OutputOptions & { email: string };
type AddOptions = ResetOptions & { role: string[]; name?: string; clearance: string };

export function register(program: Command): void {
  const user = program.command("user").description("manage people, as an act of the host that everyone is shown");
  const withSignIn = (name: string): Command =>
    user
      .command(name)
      .requiredOption("--email <address>", "the address they sign in with")
      .requiredOption("--password-stdin", "read the password from standard input");

  withSignIn("add")
    .description("add a person")
    .requiredOption("--role <role...>", `${ROLES.join(", ")}; can repeat`)
    .option("--name <name>", "their name (default: the address up to its @)")
    .option("--clearance <level>", CLASSIFICATIONS.join(", "), DEFAULT_CLEARANCE)
    .action(add);

  withSignIn("reset").description("set a person's password and end their sessions").action(reset);
}

async function add(options: AddOptions): Promise<void> {
  const { newPerson } = await import("@/server/auth/inputs");
  const { addAsHost } = await import("@/server/auth/host");
  const details = parseInput(newPerson, {
    email: options.email,
    name: options.name ?? options.email.split("@")[0],
    roles: wordsIn(options.role),
    clearance: options.clearance.toLowerCase(),
  });
  const password = await readPassword();
  const person = await withDatabase((db) => addAsHost(db, details, password));
  printResult(options, person, `Added ${person.email} as ${person.roles.join(", ")}.`);
}

async function reset(options: ResetOptions): Promise<void> {
  const { resetAsHost } = await import("@/server/auth/host");
  const password = await readPassword();
  const person = await withDatabase((db) => resetAsHost(db, options.email, password));
  printResult(options, person, `Set a new password for ${person.email}.`);
}

async function readPassword(): Promise<string> {
  if (process.stdin.isTTY)
    throw new CountersignError("invalid", "Pipe the password in, so that it stays off the screen.");
  const { password } = await import("@/server/auth/inputs");
  return parseInput(password, (await text(process.stdin)).replace(/\r?\n$/, ""));
}
