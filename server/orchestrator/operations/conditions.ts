import { and, count, desc, eq, gt, isNull, lt, max, or, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { violations } from "@/db/schema/autonomy";
import { decisions } from "@/db/schema/decisions";
import { desks } from "@/db/schema/desks";
import { events } from "@/db/schema/events";
import { jobs } from "@/db/schema/jobs";
import { runs } from "@/db/schema/runs";
import { formatId } from "@/server/mesh/ids";
import type { Condition } from "@/server/observability/alerts/alerts";
import { totals } from "@/server/observability/logs/tallies";
import { IS_OPEN_DESK } from "@/server/orchestrator/registry";
import { OF_ITS_DECISION } from "@/server/orchestrator/runs/rows";
import { HOUR_MS, MINUTE_MS } from "@/server/platform/durations";
import { formatCount } from "@/server/platform/figures";
import { heartbeats } from "./heartbeats";
import { listWorkers } from "./workers";

type Rule = (db: Database, now: number) => Promise<Condition[]>;

export const SPIKE_WINDOW_MS = 5 * MINUTE_MS;
const RECENT_MS = 15 * MINUTE_MS;
/** A spike is both this many answers and this share of all. */
const SPIKES: Record<string, { least: number; share: number }> = {
  "4xx": { least: 50, share: 0.25 },
  "5xx": { least: 5, share: 0.05 },
};
const LOST_FOR_MS = MINUTE_MS;
const REPEATED = 3;
const RUN_TAKES_AT_MOST_MS = 30 * MINUTE_MS;

const HEALTH = "/operations";
const LOGS = "/operations?tab=logs";

const staleHeartbeats: Rule = async (db, now) =>
  (await heartbeats(db, now))
    .filter(({ pulse }) => pulse === "stale")
    .map(({ desk, lastAt, hasWriter }) => ({
      kind: "stale-heartbeat",
      subject: desk,
      path: HEALTH,
      title: `${desk} has no heartbeat`,
      text: `It has completed no cycle since ${new Date(lastAt).toISOString()}. ${hasWriter ? "Its feed has stopped." : "No process is running it."}`,
    }));

const httpErrors: Rule = async (db, now) => {
  const answers = await totals(db, "answer", now - SPIKE_WINDOW_MS);
  const all = answers.reduce((total, { count }) => total + count, 0);
  return answers
    .filter(({ label, count }) => SPIKES[label] && count >= Math.max(SPIKES[label].least, all * SPIKES[label].share))
    .map(({ label, count }) => ({
      kind: "http-errors",
      subject: label,
      path: LOGS,
      title: `A spike of ${label} answers`,
      text: `${count} of ${formatCount(all, "answer")} in the last five minutes.`,
    }));
};

const fatalErrors: Rule = async (db, now) => {
  const logged = (await totals(db, "line", now - RECENT_MS)).some(({ label }) => label === "fatal");
  // All are lost for a moment after Postgres has been away.
  const [{ since = now } = {}] = await db.execute<{ since: number }>(
    sql`select extract(epoch from pg_postmaster_start_time())::float * 1000 as since`,
  );
  const lost = (await listWorkers(db)).some(({ state, seenAt }) => {
    const at = seenAt.getTime();
    return state === "lost" && now - Math.max(at, since) > LOST_FOR_MS && now - at < RECENT_MS;
  });
  if (!logged && !lost) return [];
  const text = logged ? "Its log has the cause." : "It went silent without stopping, as after a kill or a power cut.";
  return [{ kind: "fatal-error", subject: "", title: "A process died", text, path: logged ? LOGS : HEALTH }];
};

const restarts: Rule = async (db, now) => {
  // An upgrade ends every process at once, but not so soon after its start.
  const ended = (await listWorkers(db)).filter(
    ({ state, startedAt, seenAt }) =>
      (state === "stopped" || (state === "lost" && now - seenAt.getTime() > LOST_FOR_MS)) &&
      now - startedAt.getTime() < RECENT_MS,
  );
  return [{ label: "", count: ended.length }, ...(await totals(db, "desk-restart", now - RECENT_MS))]
    .filter(({ count }) => count >= REPEATED)
    .map(({ label, count }) => ({
      kind: "restarts",
      subject: label,
      path: label ? LOGS : HEALTH,
      title: `${label || "The server"} keeps restarting`,
      text: `${count} times in the last 15 minutes.`,
    }));
};

const exhaustedGuardrails: Rule = async (db, now) => {
  const rows = await db
    .select({ desk: desks.name, agent: violations.agent, times: count() })
    .from(violations)
    .innerJoin(desks, eq(desks.id, violations.desk))
    .innerJoin(events, and(eq(events.desk, violations.desk), eq(events.seq, violations.seq)))
    .where(and(IS_OPEN_DESK, eq(violations.kind, "guardrail"), gt(events.recordedAt, now - HOUR_MS)))
    .groupBy(desks.name, violations.agent);
  return rows
    .filter(({ times }) => times >= REPEATED)
    .map(({ desk, agent, times }) => ({
      kind: "guardrails",
      subject: `${desk} ${agent}`,
      path: `/operations?tab=agents&desk=${desk}`,
      title: `${agent} keeps exhausting its guardrails on ${desk}`,
      text: `Every attempt at an answer was rejected, ${times} times in the last hour.`,
    }));
};

const unfinishedRuns: Rule = async (db, now) => {
  const failed = and(eq(decisions.result, "agent-failed"), gt(runs.startedAt, new Date(now - HOUR_MS)));
  // One that has chosen may rightly wait for a person or a fill.
  const stuck = and(
    isNull(decisions.result),
    isNull(runs.action),
    lt(runs.startedAt, new Date(now - RUN_TAKES_AT_MOST_MS)),
  );
  const rows = await db
    .select({ desk: desks.name, times: count(), last: max(runs.seq) })
    .from(runs)
    .innerJoin(desks, eq(desks.id, runs.desk))
    .innerJoin(decisions, OF_ITS_DECISION)
    .where(and(IS_OPEN_DESK, or(failed, stuck)))
    .groupBy(desks.name);
  return rows.map(({ desk, times, last }) => ({
    kind: "unfinished-run",
    subject: desk,
    path: `/runs/${formatId(desk, last ?? 0)}`,
    title: `A run failed to finalise on ${desk}`,
    text: `${formatCount(times, "run")} failed in the last hour, or came to no choice in 30 minutes.`,
  }));
};

const failedAudits: Rule = async (db, now) => {
  const log = sql<string>`${jobs.input}->>'log'`;
  const verified = await db
    .selectDistinctOn([log], { log, isBroken: sql<boolean>`${jobs.result}->>'finding' is not null` })
    .from(jobs)
    .where(and(eq(jobs.kind, "verify"), eq(jobs.state, "done")))
    .orderBy(log, desc(jobs.createdAt));
  const unsigned = await totals(db, "audit-failure", now - RECENT_MS);
  const broken = [
    ...verified.filter(({ isBroken }) => isBroken).map(({ log }) => log),
    ...unsigned.map(({ label }) => label),
  ];
  return [...new Set(broken)].map((name) => ({
    kind: "audit-failed",
    subject: name,
    path: "/audit",
    title: `The audit log ${name} fails its check`,
    text: "Run countersign audit verify to see where.",
  }));
};

const RULES = [staleHeartbeats, httpErrors, fatalErrors, restarts, exhaustedGuardrails, unfinishedRuns, failedAudits];

/** All that deserves an alert now. */
export async function alertConditions(db: Database, now: number): Promise<Condition[]> {
  const found: Condition[] = [];
  for (const rule of RULES) found.push(...(await rule(db, now)));
  return found;
}
