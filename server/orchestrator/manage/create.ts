import type { Database, Transaction } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { auditInstall, lockInstallLog } from "@/server/observability/audit/install-log";
import { notifyChanged } from "@/server/orchestrator/channels";
import { type DeskConfig, deskConfigSchema } from "@/server/orchestrator/config";
import { simulatedDeskConfig } from "@/server/orchestrator/first-desk";
import { flagsIn, heldLocks } from "@/server/orchestrator/placement/roster";
import { createDesk, type DeskRecord, IS_OPEN_DESK, type NewDesk } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { importedSet, storedSeries } from "@/server/trading/imports/imported";
import { givesDays } from "@/server/trading/imports/intervals";
import { BENCHMARK } from "@/server/trading/market/rows";
import { DESK_BOUNDS } from "./bounds";
import type { ImportedDeskRequest, PaperDeskRequest } from "./requests";

export async function createNamedDesk(tx: Transaction, wanted: NewDesk): Promise<DeskRecord> {
  const desk = await createDesk(tx, wanted);
  if (!desk) throw new CountersignError("conflict", `A desk named ${wanted.name} exists already. Choose another name.`);
  return desk;
}

export async function auditCreation(tx: Transaction, actor: string, { name, kind, config }: DeskRecord): Promise<void> {
  await auditInstall(tx, { kind: "desk.created", actor, desk: name, deskKind: kind, config });
  await notifyChanged(tx);
}

export function createPaperDesk(db: Database, actor: string, request: PaperDeskRequest): Promise<DeskRecord> {
  const { name, cash: startCash, mode, faults, template } = request;
  const config = { ...simulatedDeskConfig(Date.now(), request), startCash, mode, faults, template };
  return openPaperDesk(db, actor, name, config);
}

/** It replays imported prices from its first day at the pace of its clock, and people answer its requests. */
export async function createImportedDesk(
  db: Database,
  actor: string,
  request: ImportedDeskRequest,
): Promise<DeskRecord> {
  const { name, cash: startCash, imported, ...settings } = request;
  const set = await importedSet(db, imported);
  const traded = (await storedSeries(db)).filter(
    ({ symbol, interval }) => symbol !== BENCHMARK && givesDays(interval) && set.symbols.includes(symbol),
  );
  if (!traded.some(({ lastDate }) => lastDate >= (request.from ?? "")))
    throw new CountersignError(
      "invalid",
      `From that day on, these prices hold nothing to trade. ${BENCHMARK} is only the benchmark.`,
    );
  return openPaperDesk(
    db,
    actor,
    name,
    deskConfigSchema.parse({ ...settings, startCash, feed: { kind: "imported", ...set } }),
  );
}

export function openPaperDesk(
  db: Database | Transaction,
  actor: string,
  name: string,
  config: DeskConfig,
): Promise<DeskRecord> {
  return db.transaction(async (tx) => {
    // Taken first, so that two requests cannot both find room.
    await lockInstallLog(tx);
    const open = await tx.$count(desks, IS_OPEN_DESK);
    const workers = Math.max(1, flagsIn(await heldLocks(tx)).present.length);
    if (open >= DESK_BOUNDS.paperDesksPerWorker * workers)
      throw new CountersignError(
        "conflict",
        `At most ${DESK_BOUNDS.paperDesksPerWorker} paper desks can be open for each running worker. Archive one first.`,
      );
    const desk = await createNamedDesk(tx, { name, kind: "paper", config });
    await auditCreation(tx, actor, desk);
    return desk;
  });
}
