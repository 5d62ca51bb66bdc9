import { and, eq, gt, lte, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { events } from "@/db/schema/events";
import { tracePositions } from "@/db/schema/trace-positions";
import { formatId } from "@/server/mesh/ids";
import { ofType } from "@/server/mesh/of-type";
import { decisionHistory } from "@/server/observability/graph/history";
import { alongside } from "@/server/platform/alongside";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { DecisionClosed } from "@/server/transactions/decisions";
import { type Collector, configuredCollector } from "./settings";
import { encoded, type Span, spansOf } from "./spans";

const EVERY_MS = 2_000;
const TIMEOUT_MS = 5_000;
/** About 1 MB of JSON, well under the 4 MiB that collectors commonly take. */
const DECISIONS_A_REQUEST = 50;
const REQUESTS_A_ROUND = 10;

async function post({ url, headers }: Collector, spans: Span[]): Promise<void> {
  const resource = { attributes: encoded({ "service.name": "countersign" }) };
  const response = await fetch(url, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ scope: { name: "countersign" }, spans }] }] }),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    throw new CountersignError("unavailable", `The collector cannot be reached: ${messageOf(error.cause ?? error)}.`);
  });
  await response.body?.cancel();
  if (!response.ok) throw new CountersignError("unavailable", `The collector answered ${response.status}.`);
}

/** Sends the decisions that these events belong to, in one request. */
export async function exportTraces(db: Database, collector: Collector, ids: readonly string[]): Promise<Span[]> {
  const spans: Span[] = [];
  for (const id of ids) spans.push(...spansOf(await decisionHistory(db, id), collector.clearance));
  if (spans.length > 0) await post(collector, spans);
  return spans;
}

/** Sends the paper desks' decisions that have closed since the last round. A desk starts where its log ends when first seen. */
export async function exportClosed(db: Database, collector: Collector): Promise<void> {
  const paper = await db
    .select({ desk: desks.id, name: desks.name, end: desks.lastSeq, sent: tracePositions.seq })
    .from(desks)
    .leftJoin(tracePositions, eq(tracePositions.desk, desks.id))
    .where(eq(desks.kind, "paper"));
  for (const { desk, name, end, sent } of paper) {
    if (sent === null) await db.insert(tracePositions).values({ desk, seq: end }).onConflictDoNothing();
    if (sent === null || sent >= end) continue;
    const isClosing = await ofType(db, { id: desk, name }, [DecisionClosed]);
    for (let seq = sent, requests = 0; seq < end && requests < REQUESTS_A_ROUND; requests++) {
      const closed = await db
        .select({ seq: events.seq })
        .from(events)
        .where(and(isClosing, gt(events.seq, seq), lte(events.seq, end)))
        .orderBy(events.seq)
        .limit(DECISIONS_A_REQUEST);
      await exportTraces(
        db,
        collector,
        closed.map((event) => formatId(name, event.seq)),
      );
      seq = closed[DECISIONS_A_REQUEST - 1]?.seq ?? end;
      await db.update(tracePositions).set({ seq }).where(eq(tracePositions.desk, desk));
    }
  }
}

/** The transaction only holds the lock, so that several workers send each decision once. */
function exportUnlessAnotherDoes(db: Database, collector: Collector): Promise<void> {
  return db.transaction(async (tx) => {
    const turn = await tx.execute(sql`select where pg_try_advisory_xact_lock(hashtext('countersign.traces'))`);
    if (turn.count > 0) await exportClosed(db, collector);
  });
}

/** A collector that is away holds up no desk: the export goes on from where it was. */
export function whileExportingTraces<T>(db: Database, work: () => Promise<T>): Promise<T> {
  const collector = configuredCollector();
  if (!collector) return work();
  let isBehind = false;
  const round = (): Promise<void> =>
    exportUnlessAnotherDoes(db, collector).then(
      () => {
        isBehind = false;
      },
      (error: unknown) => {
        if (!isBehind) log("warn", "The export of traces is behind, and will try again", { error });
        isBehind = true;
      },
    );
  return alongside(work, round, EVERY_MS);
}
