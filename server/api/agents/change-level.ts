import { and, between, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { queue } from "@/db/schema/queue";
import { answer } from "@/server/api/approvals/answer";
import { readRequests } from "@/server/api/approvals/rows";
import { reason } from "@/server/api/inputs";
import type { Person } from "@/server/auth/people";
import { APPROVE } from "@/server/governance/approvals/requests";
import { grantTermsSchema, type restraintSchema } from "@/server/governance/trust/acts";
import { seal } from "@/server/observability/keys/seal";
import { sendCommand } from "@/server/orchestrator/inbox";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { CountersignError, required } from "@/server/platform/errors";
import { deskToRate, entryOf } from "./roster";

export const agentInput = z.object({ desk: z.string().max(48), agent: z.string().max(100) });

export const restraintInput = agentInput.extend({ reason: reason.default("") });
export const reviewInput = agentInput.extend({ reason: reason.min(1, "Say what you found.") });
export const grantInput = agentInput.extend({
  ...grantTermsSchema.shape,
  reason: reason.min(1, "Say why it needs this level."),
});

async function runningDesk(db: Database, person: Person, name: string): Promise<DeskRecord> {
  const desk = await deskToRate(db, person, name);
  if (desk.kind === "paper" && !desk.archivedAt) return desk;
  throw new CountersignError("conflict", `The desk ${name} does not run, so its agents' levels cannot change.`);
}

/** It takes one person, and no order is sent while it waits for the desk. */
export async function restrain(
  db: Database,
  person: Person,
  act: z.infer<typeof restraintSchema>["act"],
  input: z.infer<typeof restraintInput>,
): Promise<void> {
  const desk = await runningDesk(db, person, input.desk);
  const { id: agent } = entryOf(desk, input.agent);
  const note = input.reason ? seal(person.id, input.reason) : undefined;
  await sendCommand(db, desk, { do: "restrain", act, agent, by: person.id, note });
}

/** Puts the grant in the queue with this person's approval on it. It waits there unless they may stand for both. */
export async function askToGrant(
  db: Database,
  person: Person,
  { level, days, ...input }: z.infer<typeof grantInput>,
): Promise<{ isGranted: boolean }> {
  const desk = await runningDesk(db, person, input.desk);
  const { id: agent, space } = entryOf(desk, input.agent);
  const { first, last } = await sendCommand(db, desk, { do: "ask-grant", agent, space, level, days });
  const where = and(eq(queue.desk, desk.id), between(queue.seq, first, last));
  const { id, hash } = required((await readRequests(db, person, { where, limit: 1 }))[0], "request");
  return { isGranted: (await answer(db, person, { id, hash, choice: APPROVE, reason: input.reason })) === "approved" };
}
