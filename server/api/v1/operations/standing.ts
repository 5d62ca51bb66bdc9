import { eq } from "drizzle-orm";
import { z } from "zod";
import { agentTokens } from "@/db/schema/agent-tokens";
import { versionSchema } from "@/server/agents/outside/terms";
import { entryOf } from "@/server/api/agents/roster";
import { type Call, operation } from "@/server/api/v1/operation";
import { sendOnce } from "@/server/api/v1/send-once";
import { levelName } from "@/server/governance/trust/autonomy";
import { deskNamed, statusOf } from "@/server/orchestrator/registry";

const output = z.object({
  agent: z.string(),
  desk: z.string(),
  state: z.string().describe("The desk's: active, reduce-only, halted or finished."),
  date: z.string().describe("The desk's trading day."),
  version: z.string().nullable(),
  space: z.string(),
  clearance: z.string(),
  scopes: z.array(z.string()),
  observeOnly: z.boolean(),
  level: z.string().describe("Shadow, or L0 to L3."),
  trust: z.number(),
  budget: z.object({ intents: z.number(), tokens: z.number(), dollars: z.number() }),
  spentToday: z.object({ intents: z.number(), tokens: z.number(), dollars: z.string() }),
});

async function standingOf({ db, bearer }: Call): Promise<z.input<typeof output>> {
  const desk = await deskNamed(db, bearer.desk.name);
  const { level, version, trust, budgets, spent } = entryOf(desk, bearer.agent);
  return {
    ...bearer,
    version,
    trust,
    budget: budgets,
    spentToday: spent,
    level: levelName(level),
    desk: desk.name,
    state: await statusOf(db, desk),
    date: desk.summary?.date ?? "",
  };
}

export const register = operation({
  name: "register",
  method: "POST",
  path: "/register",
  scope: null,
  description: "Say which version of the agent is running. A new version starts again in shadow, with no record.",
  input: z.strictObject({ version: versionSchema }),
  output,
  async run({ version }, call) {
    const { db, bearer } = call;
    await sendOnce(call, { do: "set-version", agent: bearer.agent, version });
    const { token, agent: _agent, desk: _desk, ...terms } = bearer;
    await db
      .update(agentTokens)
      .set({ terms: { ...terms, version } })
      .where(eq(agentTokens.id, token));
    return standingOf(call);
  },
});

export const standing = operation({
  name: "get_standing",
  method: "GET",
  path: "/standing",
  scope: null,
  description: "Get the agent's level, trust and budget, and its desk's state.",
  input: z.strictObject({}),
  output,
  run: (_, call) => standingOf(call),
});
