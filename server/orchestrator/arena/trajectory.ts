import { and, eq, gt, inArray } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { events } from "@/db/schema/events";
import { SignalAssessed, verdictSchema } from "@/server/agents/swarm/events";
import { ModelUsed } from "@/server/agents/usage";
import { Polled, pollSchema } from "@/server/consensus/events";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { EventStore } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { ofType } from "@/server/mesh/of-type";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { assertSeesAccounts } from "@/server/orchestrator/views/clearance";
import { CountersignError } from "@/server/platform/errors";
import { exchangeTime } from "@/server/trading/market/calendar";
import { BarClosed } from "@/server/trading/market/events";

const FORMAT = "countersign.trajectory/1";
export const MAX_BARS_A_PAGE = 1_000;

const barSchema = z.object({
  decision: z.string(),
  date: z.iso.date(),
  symbol: z.string(),
  close: z.number(),
  votes: pollSchema.shape.ballots,
  failures: pollSchema.shape.failures.describe("Why each trader that failed cast no vote."),
  aggregation: pollSchema.omit({ ballots: true, failures: true }),
  risk: verdictSchema.nullable().describe("On the last revision of the signal. Null where the vote raised none."),
  usage: z.object({ inputTokens: z.int(), outputTokens: z.int() }),
  result: z.string().nullable().describe("How the decision ended. Null while it is open."),
});

export const trajectorySchema = z
  .object({ format: z.literal(FORMAT), desk: z.string(), bars: z.array(barSchema) })
  .meta({ title: "A swarm desk's trajectory" });

type Trajectory = z.infer<typeof trajectorySchema>;

function barOf(own: readonly DeskEvent[], result: string | null): Trajectory["bars"] {
  const [bar, polled] = [own.find(BarClosed.is), own.find(Polled.is)];
  if (!bar || !polled) return [];
  const { ballots: votes, failures, ...aggregation } = polled.payload;
  const used = own.filter(ModelUsed.is);
  const total = (kind: "inputTokens" | "outputTokens"): number =>
    used.reduce((sum, { payload }) => sum + payload[kind], 0);
  return [
    {
      decision: formatId(bar.desk, bar.decision ?? 0),
      date: exchangeTime(bar.time).date,
      symbol: bar.subject ?? "",
      close: bar.payload.close,
      votes,
      failures,
      aggregation,
      result,
      risk: verdictSchema.nullable().parse(own.findLast(SignalAssessed.is)?.payload ?? null),
      usage: { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") },
    },
  ];
}

/** The bars among the next `limit` decisions. `next` is null once there are no more. */
export async function trajectoryPage(
  db: Database,
  desk: DeskRecord,
  clearance: Classification,
  { after, limit }: { after: number; limit: number },
): Promise<Trajectory & { next: number | null }> {
  assertSeesAccounts(clearance);
  if (desk.config.template !== "swarm")
    throw new CountersignError("invalid", `${desk.name} is not a swarm, so it has no trajectory.`);
  const rows = await db
    .select({ seq: decisions.seq, result: decisions.result })
    .from(decisions)
    .where(and(eq(decisions.desk, desk.id), gt(decisions.seq, after)))
    .orderBy(decisions.seq)
    .limit(limit);
  const grouped = new Map<number | null, DeskEvent[]>(rows.map(({ seq }) => [seq, []]));
  const wanted = and(
    inArray(
      events.decision,
      rows.map(({ seq }) => seq),
    ),
    await ofType(db, desk, [BarClosed, Polled, SignalAssessed, ModelUsed]),
  );
  for (const { event } of await new EventStore(db, desk).read(wanted))
    if (clears(clearance, event.classification)) grouped.get(event.decision)?.push(event);
  const bars = rows.flatMap(({ seq, result }) => barOf(grouped.get(seq) ?? [], result));
  return { format: FORMAT, desk: desk.name, bars, next: rows.length < limit ? null : (rows.at(-1)?.seq ?? null) };
}

/** The whole trajectory as the pieces of one JSON text, so that a long run is never held in memory. A refusal comes before any. */
export async function trajectoryText(
  db: Database,
  desk: DeskRecord,
  clearance: Classification,
): Promise<AsyncGenerator<string>> {
  const read = (after: number): ReturnType<typeof trajectoryPage> =>
    trajectoryPage(db, desk, clearance, { after, limit: MAX_BARS_A_PAGE });
  let page = await read(0);
  async function* pieces(): AsyncGenerator<string> {
    yield `{"format":"${FORMAT}","desk":${JSON.stringify(desk.name)},"bars":[`;
    for (let joint = "\n"; ; page = await read(page.next)) {
      if (page.bars.length > 0) {
        yield joint + page.bars.map((bar) => JSON.stringify(bar)).join(",\n");
        joint = ",\n";
      }
      if (page.next === null) break;
    }
    yield "\n]}\n";
  }
  return pieces();
}
