import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Database } from "@/db/client";
import { anchorLog } from "@/server/observability/audit/anchor";
import { extendChain } from "@/server/observability/audit/chain";
import { Notary } from "@/server/observability/audit/notary";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { councilPolicy, testDesk } from "./desk";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "countersign-audit-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function sign(db: Database, log: string) {
  return anchorLog(db, await Notary.of(db), log);
}

/** A council that has traded for a while, with a signed log of several blocks. */
export async function tradedDesk(db: Database, name: string, days = 80) {
  const data = simulateMarket({ symbols: 6, start: "2019-01-02", days: 420, seed: 3, edge: 1 });
  const config = { standIn: { escalations: "approve", until: null } } as const;
  const desk = await testDesk({ db, name, data, config, council: true, policy: councilPolicy(), firstDay: 300 });
  await desk.step(days);
  await sign(db, name);
  return desk;
}

/** What somebody who owns the database can do. The triggers that refuse changes do not fire. */
export async function tamper(db: Database, statements: string) {
  await db.$client.begin((sql) => sql.unsafe(`set local session_replication_role = replica; ${statements}`));
}

/** Changes one entry, and recomputes every later hash so that the chain holds. */
export function rewrite(lines: string[], index: number) {
  const records = lines.map((line) => JSON.parse(line));
  records[index].at = "2001-01-01T00:00:00.000Z";
  return extendChain(records[0].log, { size: 0, head: null }, records);
}
