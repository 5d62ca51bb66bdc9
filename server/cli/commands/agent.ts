import type { Command } from "commander";
import { wholeNumberBetween, wordsIn } from "@/server/cli/option-values";
import { type OutputOptions, printMessage, printResult, withDatabase } from "@/server/cli/output";
import { parseInput } from "@/server/platform/parse";

type DeskOptions = OutputOptions & { desk: string };
type AddOptions = DeskOptions & { scope: string[]; intentsADay?: number; tokensADay?: number; dollarsADay?: number };

export function register(program: Command): void {
  const agent = program.command("agent").description("register and revoke outside agents, as an act of the host");
  const named = (name: string): Command =>
    agent.command(name).argument("<name>", "its name; its id is ext-NAME").option("--desk <id>", "its desk", "council");
  const count = wholeNumberBetween(0, 1e9);

  named("add")
    .description("register an agent and print its token, once")
    .requiredOption("--owner <owner>", "who answers for it")
    .option("--version <version>", "names its code, prompt and model", "1")
    .option("--space <space>", "research, intelligence or portfolio", "portfolio")
    .option("--clearance <level>", "public, internal, confidential or restricted", "confidential")
    .requiredOption("--scope <scope...>", "read, publish, forecast, vote, trade, signal; can repeat")
    .option("--observe-only", "its intents get a verdict, and nothing is reserved or sent")
    .option("--intents-a-day <n>", "a budget below the policy's", count)
    .option("--tokens-a-day <n>", "a budget below the policy's", count)
    .option("--dollars-a-day <n>", "a budget below the policy's", count)
    .option("--calls-per-minute <n>", "the token's rate limit (default: 600)", wholeNumberBetween(1, 60_000))
    .action(add);
  named("revoke").description("end an agent's token, and put it in shadow").action(revoke);
  agent.command("list").description("list the outside agents").action(list);
}

const naming = (problem: string, field: string): string => `${field.split(".")[0]}: ${problem}.`;

async function add(name: string, options: AddOptions): Promise<void> {
  const { registerAgent, registrationSchema } = await import("@/server/orchestrator/outside/tokens");
  const wanted = parseInput(
    registrationSchema,
    {
      ...options,
      name,
      scopes: wordsIn(options.scope),
      budget: { intents: options.intentsADay, tokens: options.tokensADay, dollars: options.dollarsADay },
    },
    naming,
  );
  const added = await withDatabase((db) => registerAgent(db, { id: "host", clearance: "restricted" }, wanted));
  printMessage(`Registered ${added.agent} on ${added.desk}, in shadow. Its token is not shown again.`);
  printResult(options, added, added.token);
}

async function revoke(name: string, options: DeskOptions): Promise<void> {
  const { namedAgentSchema, revokeAgent } = await import("@/server/orchestrator/outside/tokens");
  const named = parseInput(namedAgentSchema, { name, desk: options.desk }, naming);
  await withDatabase((db) => revokeAgent(db, "host", named));
  printResult(options, { agent: named.name, desk: named.desk }, `Revoked ${named.name} on ${named.desk}.`);
}

async function list(options: OutputOptions): Promise<void> {
  const { listAgents } = await import("@/server/orchestrator/outside/tokens");
  const agents = await withDatabase(listAgents);
  const lines = agents.map(
    ({ agent, version, desk, owner, scopes, revokedAt }) =>
      `${agent} ${version} on ${desk}, owned by ${owner}: ${revokedAt ? "revoked" : scopes.join(", ")}`,
  );
  printResult(options, { agents }, lines.join("\n") || "No outside agent is registered.");
}
