import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { agentTokens } from "@/db/schema/agent-tokens";
import { desks } from "@/db/schema/desks";
import { type Call, operation, waitSeconds } from "@/server/api/v1/operation";
import { readableBetween } from "@/server/api/v1/readable";
import { badFields } from "@/server/api/v1/refusal";
import type { DeskEvent } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { untilCommitted } from "@/server/orchestrator/changes";
import { required } from "@/server/platform/errors";

/** One call looks through no more of the log than this, however little of it the agent may read. */
const MAX_SCANNED = 30_000;

const shownEvent = z.object({
  id: z.string(),
  decision: z.string().nullable(),
  type: z.string(),
  source: z.string(),
  symbol: z.string().nullable(),
  causedBy: z.array(z.string()),
  confidence: z.number().nullable(),
  classification: z.string(),
  time: z.string().describe("On the desk's clock."),
  payload: z.unknown(),
});

function show(event: DeskEvent): z.input<typeof shownEvent> {
  const idOf = (seq: number): string => formatId(event.desk, seq);
  return {
    ...event,
    id: idOf(event.seq),
    symbol: event.subject,
    causedBy: event.causedBy.map(idOf),
    decision: event.decision === null ? null : idOf(event.decision),
    time: new Date(event.time).toISOString(),
  };
}

async function positionOf({ db, bearer }: Call): Promise<{ acknowledged: number; end: number }> {
  const [row] = await db
    .select({ acknowledged: agentTokens.cursor, end: desks.lastSeq })
    .from(agentTokens)
    .innerJoin(desks, eq(desks.id, agentTokens.desk))
    .where(eq(agentTokens.id, bearer.token));
  return required(row, "token");
}

function assertWithinLog(field: string, cursor: number, end: number): void {
  if (cursor > end) throw badFields({ [field]: `The desk's log ends at ${end}` });
}

export const readEvents = operation({
  name: "read_events",
  method: "GET",
  path: "/events",
  scope: "read",
  description:
    "Read the events that the agent's clearance and space allow, oldest first. They come again until acknowledged.",
  input: z.strictObject({
    after: z.coerce.number().int().min(0).optional().describe("A cursor. Left out, the last one acknowledged."),
    type: z.string().max(64).optional().describe("Only events of this type, such as clock.closed."),
    limit: z.coerce.number().int().min(1).max(500).default(100),
    wait: waitSeconds.describe("Seconds to wait while there is nothing new."),
  }),
  output: z.object({ events: z.array(shownEvent), cursor: z.int(), more: z.boolean() }),
  async run({ after: given, type, limit, wait }, call) {
    const start = await positionOf(call);
    let cursor = given ?? start.acknowledged;
    assertWithinLog("after", cursor, start.end);
    async function page(): Promise<{ found: DeskEvent[]; more: boolean } | undefined> {
      const { end } = await positionOf(call);
      const through = Math.min(end, cursor + MAX_SCANNED);
      const found = await readableBetween(call, { after: cursor, through, type, limit });
      cursor = found[limit - 1]?.seq ?? through;
      return found.length > 0 || cursor < end ? { found, more: cursor < end } : undefined;
    }
    const { found = [], more = false } =
      (await untilCommitted(call.db, call.bearer.desk.name, page, wait * 1000, call.signal)) ?? {};
    return { events: found.map(show), cursor, more };
  },
});

export const acknowledge = operation({
  name: "acknowledge",
  method: "POST",
  path: "/events/ack",
  scope: "read",
  description:
    "Acknowledge all events up to a cursor, so that the next read starts after it. The cursor never moves back.",
  input: z.strictObject({ cursor: z.int().min(0) }),
  output: z.object({ cursor: z.int() }),
  async run({ cursor }, call) {
    assertWithinLog("cursor", cursor, (await positionOf(call)).end);
    const [row] = await call.db
      .update(agentTokens)
      .set({ cursor: sql`greatest(${agentTokens.cursor}, ${cursor})` })
      .where(eq(agentTokens.id, call.bearer.token))
      .returning({ cursor: agentTokens.cursor });
    return required(row, "token");
  },
});
