import { Gauge, Registry } from "prom-client";
import type { Database } from "@/db/client";
import { ALERT_KINDS } from "@/server/observability/alerts/alerts";
import { totals } from "@/server/observability/logs/tallies";
import { openDesks } from "@/server/orchestrator/registry";
import { SPIKE_WINDOW_MS } from "./conditions";
import { health } from "./health";

type Sample = [labels: Record<string, string>, value: number];

/** Read from the database at each scrape, so that any one server reports the whole install. No money is in it. */
export async function metricsText(db: Database, now: number): Promise<string> {
  const registry = new Registry();
  function gauge(name: string, help: string, samples: Sample[]): void {
    const [first] = samples;
    if (!first) return;
    const labelNames = Object.keys(first[0]);
    const metric = new Gauge({ name: `countersign_${name}`, help, labelNames, registers: [registry] });
    for (const [labels, value] of samples) metric.inc(labels, value);
  }
  const state = await health(db, now);
  const desks = await openDesks(db);
  const ageOf = (time: number | null): number => Math.max(0, now - (time ?? now)) / 1000;
  const byDesk = (value: (beat: (typeof state.heartbeats)[number]) => number): Sample[] =>
    state.heartbeats.map((beat) => [{ desk: beat.desk }, value(beat)]);
  const countsOf = (rows: typeof state.incidents): Sample[] =>
    byDesk(({ desk }) => rows.find((row) => row.desk === desk)?.count ?? 0);
  async function recent(name: "answer" | "line", label: string, values: string[]): Promise<Sample[]> {
    const found = await totals(db, name, now - SPIKE_WINDOW_MS);
    return values.map((value) => [{ [label]: value }, found.find((row) => row.label === value)?.count ?? 0]);
  }

  gauge(
    "alerts_firing",
    "Alerts in force.",
    ALERT_KINDS.map((kind) => [{ kind }, state.alerts.filter((alert) => alert.kind === kind).length]),
  );
  gauge(
    "heartbeat_age_seconds",
    "Time since the desk's last commit.",
    byDesk(({ lastAt }) => ageOf(lastAt)),
  );
  gauge(
    "heartbeat_stale",
    "1 if the desk should have committed by now.",
    byDesk(({ pulse }) => Number(pulse === "stale")),
  );
  gauge(
    "outbox_deliveries",
    "Deliveries that wait for an answer.",
    byDesk(({ outbox }) => outbox.waiting),
  );
  gauge(
    "outbox_lag_seconds",
    "Age of the oldest waiting delivery.",
    byDesk(({ outbox }) => ageOf(outbox.since)),
  );
  gauge("dead_letters", "Dead letters that have not been sent again.", countsOf(state.deadLetters));
  gauge("open_incidents", "Incidents that are not resolved.", countsOf(state.incidents));
  gauge(
    "last_event",
    "The sequence number of the desk's last event.",
    desks.map(({ name, lastSeq }) => [{ desk: name }, lastSeq]),
  );
  gauge(
    "agent_latency_seconds",
    "Moving average of the time that an agent takes to answer.",
    desks.flatMap(({ name, summary }) =>
      Object.entries(summary?.latencyMs ?? {}).map(([agent, ms]): Sample => [{ desk: name, agent }, ms / 1000]),
    ),
  );
  gauge(
    "drain_lag_entries",
    "Audit entries that the drain lacks.",
    (state.drain ?? []).map(({ log, behind }) => [{ log }, behind]),
  );
  gauge(
    "drain_lag_seconds",
    "Age of the oldest audit entry that the drain lacks.",
    (state.drain ?? []).map(({ log, since }) => [{ log }, ageOf(since ? Date.parse(since) : null)]),
  );
  gauge(
    "workers",
    "Running processes that take desks and jobs.",
    state.workers
      .filter((worker) => worker.state === "running" && worker.role !== "console")
      .map(({ version }) => [{ version }, 1]),
  );
  gauge(
    "recent_answers",
    "HTTP answers of the last five minutes.",
    await recent("answer", "status", ["2xx", "3xx", "4xx", "5xx"]),
  );
  gauge(
    "recent_log_lines",
    "Log lines of the last five minutes.",
    await recent("line", "level", ["info", "warn", "error", "fatal"]),
  );
  return registry.metrics();
}
