import { and, desc, eq, isNull, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { inbox } from "@/db/schema/inbox";
import { type Mode, modeSchema } from "@/server/governance/gates/mode";
import { auditInstall } from "@/server/observability/audit/install-log";
import { enqueue } from "@/server/orchestrator/inbox";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { assertTrading, changeDesk } from "./open-desk";

/** The schema lists the modes from tightest to loosest. */
const looseness = (mode: Mode): number => modeSchema.options.indexOf(mode);

/** A change that still waits in the inbox counts, or a loosening could pass for a tightening. */
async function modeOf(tx: Transaction, { id, summary, config }: DeskRecord): Promise<Mode> {
  const [waiting] = await tx
    .select({ mode: sql<Mode>`${inbox.command} ->> 'mode'` })
    .from(inbox)
    .where(and(eq(inbox.desk, id), isNull(inbox.result), sql`${inbox.command} ->> 'do' = 'set-mode'`))
    .orderBy(desc(inbox.id))
    .limit(1);
  return waiting?.mode ?? summary?.mode ?? config.mode;
}

async function keepRequest(tx: Transaction, desk: DeskRecord, modeRequest: DeskRecord["modeRequest"]): Promise<void> {
  await tx.update(desks).set({ modeRequest }).where(eq(desks.id, desk.id));
}

async function apply(tx: Transaction, desk: DeskRecord, actor: string, mode: Mode, stamps: object): Promise<void> {
  await keepRequest(tx, desk, null);
  await enqueue(tx, desk, { do: "set-mode", mode, by: actor });
  await auditInstall(tx, { kind: "desk.mode-set", actor, desk: desk.name, mode, ...stamps });
}

interface ModeChange {
  desk: string;
  mode: Mode;
  /** The install has only ever had one approver, who stands for both. */
  maySelfApprove: boolean;
}

/** One person tightens a desk at once. Loosening it waits for a second. */
export function changeMode(
  db: Database,
  actor: string,
  { desk: name, mode, maySelfApprove }: ModeChange,
): Promise<"set" | "requested"> {
  return changeDesk(db, name, async (tx, desk) => {
    assertTrading(desk);
    const current = await modeOf(tx, desk);
    if (mode === current) throw new CountersignError("conflict", `${name} is already in ${mode} mode.`);
    const loosens = looseness(mode) > looseness(current);
    if (!loosens || maySelfApprove) {
      await apply(tx, desk, actor, mode, loosens ? { selfApproved: true } : {});
      return "set";
    }
    await keepRequest(tx, desk, { mode, by: actor });
    await auditInstall(tx, { kind: "desk.mode-requested", actor, desk: name, mode });
    return "requested";
  });
}

/** `mode` is the one that the person was shown. Whoever asked may decline, but not countersign. */
export function answerModeRequest(
  db: Database,
  actor: string,
  { desk: name, mode, agrees }: { desk: string; mode: Mode; agrees: boolean },
): Promise<void> {
  return changeDesk(db, name, async (tx, desk) => {
    const request = desk.modeRequest;
    if (request?.mode !== mode) throw new CountersignError("conflict", "That request is no longer open.");
    if (!agrees) {
      await keepRequest(tx, desk, null);
      await auditInstall(tx, { kind: "desk.mode-declined", actor, desk: name, mode, requestedBy: request.by });
      return;
    }
    if (request.by === actor)
      throw new CountersignError("forbidden", "You asked for this change, so a second person must countersign it.");
    await apply(tx, desk, actor, mode, { requestedBy: request.by });
  });
}
