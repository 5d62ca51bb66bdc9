import { randomBytes } from "node:crypto";
import { and, desc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { agentTokens } from "@/db/schema/agent-tokens";
import { desks } from "@/db/schema/desks";
import { type AgentTerms, agentTermsSchema, isOutside, OUTSIDE_PREFIX } from "@/server/agents/outside/terms";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskKey } from "@/server/mesh/event-store";
import { auditInstall } from "@/server/observability/audit/install-log";
import { CONTRACTS } from "@/server/orchestrator/contracts";
import { enqueue } from "@/server/orchestrator/inbox";
import { deskNamed } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";

const nameSchema = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,39}$/, "A name is up to 40 small letters, digits and -, and starts with a letter.")
  .transform((name) => (isOutside(name) ? name : OUTSIDE_PREFIX + name));

export const namedAgentSchema = z.object({ desk: z.string().max(48), name: nameSchema });

export const registrationSchema = agentTermsSchema.extend({
  ...namedAgentSchema.shape,
  owner: z
    .string()
    .trim()
    .regex(/^\P{C}{1,100}$/u, "Name its owner, in up to 100 characters."),
});

/** Whoever holds a live token. It is no person, so it has no role and no way into the console. */
export interface Bearer extends AgentTerms {
  token: number;
  agent: string;
  desk: DeskKey;
}

/** A scope that the space's contract or the clearance would make useless is refused, not quietly dropped. */
function assertWorkable({ scopes, space, clearance }: AgentTerms): void {
  const refuse = (message: string): never => {
    throw new CountersignError("invalid", message);
  };
  const { egress } = CONTRACTS[space];
  if (scopes.includes("trade") && !egress.includes("intent"))
    refuse(`No intent may leave the ${space} space. Choose portfolio, or leave out the trade scope.`);
  if (scopes.includes("vote") && !egress.includes("consensus"))
    refuse(`No vote may leave the ${space} space. Choose another, or leave out the vote scope.`);
  if (scopes.includes("trade") && !clears(clearance, "confidential"))
    refuse("A verdict shows holdings, so the trade scope needs confidential clearance.");
}

/** Only the token's hash is kept, so it can be shown just this once. */
export async function registerAgent(
  db: Database,
  by: { id: string; clearance: Classification },
  { desk: deskName, name: agent, owner, ...terms }: z.infer<typeof registrationSchema>,
): Promise<{ agent: string; desk: string; token: string }> {
  assertWorkable(terms);
  if (!clears(by.clearance, terms.clearance))
    throw new CountersignError("forbidden", "You cannot give an agent a higher clearance than your own.");
  const desk = await deskNamed(db, deskName);
  if (desk.kind === "backtest" || desk.archivedAt)
    throw new CountersignError("conflict", `The desk ${desk.name} does not run, so no agent can join it.`);
  const token = `cs_${randomBytes(32).toString("base64url")}`;
  await db.transaction(async (tx) => {
    const row = { desk: desk.id, agent, owner, terms, tokenHash: sha256(token), cursor: desk.lastSeq };
    const { count } = await tx.insert(agentTokens).values(row).onConflictDoNothing();
    if (count === 0)
      throw new CountersignError("conflict", `${agent} is registered on ${desk.name} already. Revoke it first.`);
    await auditInstall(tx, { kind: "agent.registered", actor: by.id, desk: desk.name, agent, ...terms });
    await enqueue(tx, desk, { do: "register-agent", agent, by: by.id, ...terms });
  });
  return { agent, desk: desk.name, token };
}

/** The token is dead when this returns, whether or not the desk is running. */
export async function revokeAgent(
  db: Database,
  by: string,
  { desk: deskName, name: agent }: z.infer<typeof namedAgentSchema>,
): Promise<void> {
  const desk = await deskNamed(db, deskName);
  await db.transaction(async (tx) => {
    const { count } = await tx
      .update(agentTokens)
      .set({ revokedAt: new Date() })
      .where(and(eq(agentTokens.desk, desk.id), eq(agentTokens.agent, agent), isNull(agentTokens.revokedAt)));
    if (count === 0) throw new CountersignError("not-found", `${agent} holds no token for ${desk.name}.`);
    await auditInstall(tx, { kind: "agent.revoked", actor: by, desk: desk.name, agent });
    await enqueue(tx, desk, { do: "revoke-agent", agent, by });
  });
}

export interface Registered extends AgentTerms {
  id: number;
  agent: string;
  desk: string;
  owner: string;
  createdAt: Date;
  revokedAt: Date | null;
}

export async function listAgents(db: Database): Promise<Registered[]> {
  const { id, agent, owner, terms, createdAt, revokedAt } = agentTokens;
  const rows = await db
    .select({ id, agent, desk: desks.name, owner, terms, createdAt, revokedAt })
    .from(agentTokens)
    .innerJoin(desks, eq(desks.id, agentTokens.desk))
    .orderBy(desc(revokedAt), desc(id));
  return rows.map(({ terms, ...row }) => ({ ...row, ...(terms as AgentTerms) }));
}

/** Read on every request, so that a revocation counts at once. */
export async function bearerOf(db: Database, token: string): Promise<Bearer | undefined> {
  const [row] = await db
    .select({
      token: agentTokens.id,
      agent: agentTokens.agent,
      terms: agentTokens.terms,
      id: desks.id,
      name: desks.name,
    })
    .from(agentTokens)
    .innerJoin(desks, eq(desks.id, agentTokens.desk))
    .where(and(eq(agentTokens.tokenHash, sha256(token)), isNull(agentTokens.revokedAt), isNull(desks.archivedAt)));
  return (
    row && { ...(row.terms as AgentTerms), token: row.token, agent: row.agent, desk: { id: row.id, name: row.name } }
  );
}
