// Times verification, signing, proofs and browsing on a million entries, and the whole check of a desk beside the
// backtest that made it. Run with: npm run bench -- audit [entries]
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Database } from "@/db/client";
import { withDatabase } from "@/server/cli/output";
import { anchorLog } from "@/server/observability/audit/anchor";
import { browseEntries, type EntryFilter } from "@/server/observability/audit/browse";
import { type AuditRecord, leafHash } from "@/server/observability/audit/chain";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { Notary } from "@/server/observability/audit/notary";
import { proveEntry } from "@/server/observability/audit/proofs";
import type { LogReport } from "@/server/observability/audit/report";
import { openLog } from "@/server/observability/audit/seek";
import { exportAuditTo } from "@/server/observability/exports/audit-export";
import { readVerifierKey } from "@/server/observability/exports/formats";
import { verifyFolder } from "@/server/observability/exports/verify-folder";
import { prepareBacktest, runBacktest } from "@/server/orchestrator/backtest";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { loadMarket } from "@/server/orchestrator/feeds";
import { verifyStored } from "@/server/orchestrator/verify-stored";
import { settings } from "@/server/platform/settings";
import { growInstallLog } from "@/server/testing/grow-log";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";

const exportFolder = (): string => join(settings().home, "export");

const CHECKS: Record<string, (db: Database) => Promise<LogReport[]>> = {
  stored: (db) => verifyStored(db, { log: INSTALL_LOG }),
  export: async () => [await verifyFolder(exportFolder(), readVerifierKey(join(exportFolder(), "key.vkey")))],
  desk: (db) => verifyStored(db, { log: "bench" }),
};

async function msOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}

/** As long as a decision's entry. */
function recordAt(index: number): AuditRecord {
  const at = new Date(Date.UTC(2020, 0, 1) + index * 60_000).toISOString();
  const kind = index % 5_000 === 0 ? "rare" : "decision";
  return {
    at,
    kind,
    decision: 15 * index,
    events: [15 * index, 15 * index + 14],
    seals: [leafHash(at), leafHash(kind)],
  };
}

/** In a process of its own, whose heap is capped far below the size of the log. */
function measure(check: string): { ms: number } {
  const args = [...process.execArgv, "--max-old-space-size=128", import.meta.filename, check];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

async function runCheck(db: Database, check: (db: Database) => Promise<LogReport[]>): Promise<void> {
  let reports: LogReport[] = [];
  const ms = await msOf(async () => {
    reports = await check(db);
  });
  const [{ state, entries, events }] = reports as [LogReport];
  const rates = { "entries/s": Math.round((1000 * entries) / ms), "events/s": Math.round((1000 * events) / ms) };
  console.log(
    JSON.stringify({ state, entries, events, ms, ...rates, peakMb: Math.round(process.resourceUsage().maxRSS / 1024) }),
  );
}

async function runAll(db: Database, size: number): Promise<void> {
  const notary = await Notary.of(db);
  const results: Record<string, { ms: number }> = {};
  const tenth = Math.ceil(size / 10);
  for (let part = 1; part <= 10; part++) {
    await growInstallLog(db, tenth, recordAt);
    results["sign a tenth more"] = { ms: await msOf(() => anchorLog(db, notary, INSTALL_LOG)) };
    if (part === 1) results["verify a tenth, stored"] = measure("stored");
  }
  await db.$client`vacuum analyze`;
  results["verify, stored"] = measure("stored");
  await exportAuditTo(db, INSTALL_LOG, "host", exportFolder());
  results["verify, exported"] = measure("export");
  results["sign one more"] = { ms: await msOf(() => anchorLog(db, notary, INSTALL_LOG)) };
  results["inclusion proof"] = { ms: await msOf(() => proveEntry(db, notary, INSTALL_LOG, tenth + 1)) };

  const reader = { id: "host", clearance: "restricted", namesOf: async () => ({}) } as const;
  const filters: EntryFilter[] = [{}, { kind: "rare" }, { kind: "absent" }, { from: "2020-02-01", to: "2020-02-02" }];
  for (const filter of filters) {
    const ms = await msOf(async () => browseEntries(db, await openLog(db, INSTALL_LOG), filter, reader));
    results[`page ${Object.values(filter).join(" ")}`] = { ms };
  }

  const config = deskConfigSchema.parse({
    feed: { kind: "simulated", symbols: 22, start: "2015-01-02", days: 750, seed: 1, edge: 1 },
    standIn: { escalations: "approve", until: null },
  });
  const market = await loadMarket(config.feed, db);
  const backtestMs = await msOf(async () =>
    runBacktest(db, await prepareBacktest(db, { name: "bench", config }, market), market),
  );
  await anchorLog(db, notary, "bench");
  const desk = measure("desk");
  console.table({ ...results, "verify a desk, with events and state": desk });
  console.log(`Verifying a desk is ${(backtestMs / desk.ms).toFixed(1)} times as fast as the backtest that made it.`);
}

const [argument = "1000000"] = process.argv.slice(2);
const check = CHECKS[argument];
if (check) await withDatabase((db) => runCheck(db, check));
else {
  const home = scratchHome();
  Object.assign(process.env, { COUNTERSIGN_HOME: home, DATABASE_URL: "" });
  await withDatabase((db) => runAll(db, Number(argument))).finally(() => removeHome(home));
}
