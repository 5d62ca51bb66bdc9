import { z } from "zod";
import { CLASSIFICATIONS } from "@/server/mesh/classification";

/** No built-in agent, person or JavaScript property has such a name, so an outside agent can pass for none. */
export const OUTSIDE_PREFIX = "ext-";

export function isOutside(agent: string): boolean {
  return agent.startsWith(OUTSIDE_PREFIX);
}

/** The spaces that propose. Those that check and execute are closed to others' code. */
export const OPEN_SPACES = ["research", "intelligence", "portfolio"] as const;

/** What a token can be allowed. There is no scope that approves. */
export const SCOPES = {
  read: "Read events",
  publish: "Publish notes and report costs",
  forecast: "Forecast",
  vote: "Vote",
  trade: "Submit intents",
  signal: "Send signals to an arena or a swarm",
} as const;

export type Scope = keyof typeof SCOPES;

export const SCOPE_NAMES = Object.keys(SCOPES) as [Scope, ...Scope[]];

export const versionSchema = z
  .string()
  .regex(/^\w[\w.+-]{0,39}$/, "A version is up to 40 letters, digits, dots, + and -, such as 1.4.0.");

const daily = z.int().min(0).optional();

export const agentTermsSchema = z.object({
  version: versionSchema,
  space: z.enum(OPEN_SPACES),
  clearance: z.enum(CLASSIFICATIONS),
  /** For a trading day. It can only tighten the policy's budgets. */
  budget: z.object({ intents: daily, tokens: daily, dollars: daily }).default({}),
  observeOnly: z.boolean().default(false),
  scopes: z.array(z.enum(SCOPE_NAMES)).min(1, "Choose at least one scope."),
  callsPerMinute: z.int().min(1).max(60_000).default(600),
});

export type AgentTerms = z.infer<typeof agentTermsSchema>;
