import type { Database } from "@/db/client";
import { MINUTE_MS } from "@/server/platform/durations";
import { type Total, totals, type Volume, volumes } from "./tallies";

const TOP_ERRORS = 10;

interface LogReport {
  lines: Volume[];
  answers: Volume[];
  topErrors: Total[];
}

export async function logReport(db: Database, sliceMinutes: number, now: number): Promise<LogReport> {
  const sliceMs = sliceMinutes * MINUTE_MS;
  const [lines, answers] = await Promise.all([volumes(db, "line", sliceMs, now), volumes(db, "answer", sliceMs, now)]);
  const errors = await totals(db, "error", lines[0]?.at ?? now);
  return { lines, answers, topErrors: errors.slice(0, TOP_ERRORS) };
}
