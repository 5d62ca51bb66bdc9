import { and, arrayContains, eq, isNull, or, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { auditLogs } from "@/db/schema/audit";
import { controls } from "@/db/schema/controls";
import { desks } from "@/db/schema/desks";
import type { PolicySet } from "@/server/governance/gates/policy-in-force";
import type { PolicyFile } from "@/server/governance/policy/files";
import { CountersignError } from "@/server/platform/errors";
import { memoizeWeakly } from "@/server/platform/memoize";
import { parseInput } from "@/server/platform/parse";
import { type DeskConfig, deskConfigSchema, deskNameSchema } from "./config";
import { inheritControls } from "./control-reach";
import { enqueue } from "./inbox";
import { holdPublished } from "./policies/versions";
import { startingPolicy } from "./policy-set";
import type { DeskSummary } from "./summary";

type DeskRow = typeof desks.$inferSelect;

export interface DeskRecord extends Omit<DeskRow, "config" | "summary"> {
  config: DeskConfig;
  summary: DeskSummary | null;
}

export type DeskStatus = "active" | "reduce-only" | "halted" | "finished";

function recordOf(row: DeskRow): DeskRecord {
  return { ...row, config: deskConfigSchema.parse(row.config), summary: row.summary as DeskSummary | null };
}

export async function listDesks(db: Database | Transaction): Promise<DeskRecord[]> {
  return (await db.select().from(desks).orderBy(desks.id)).map(recordOf);
}

/** Paper and live desks that are not archived. */
export const IS_OPEN_DESK = and(eq(desks.kind, "paper"), isNull(desks.archivedAt));

export async function openDesks(db: Database | Transaction): Promise<DeskRecord[]> {
  return (await db.select().from(desks).where(IS_OPEN_DESK).orderBy(desks.id)).map(recordOf);
}

/** Most requests begin with this. */
const byName = memoizeWeakly((db: Database | Transaction) =>
  db
    .select()
    .from(desks)
    .where(eq(desks.name, sql.placeholder("name")))
    .prepare("desk-by-name"),
);

export async function findDesk(db: Database | Transaction, name: string): Promise<DeskRecord | undefined> {
  return (await byName(db).execute({ name })).map(recordOf)[0];
}

export async function deskNamed(db: Database | Transaction, name: string): Promise<DeskRecord> {
  const desk = await findDesk(db, name);
  if (!desk) throw new CountersignError("not-found", `There is no desk named ${name}.`);
  return desk;
}

export interface NewDesk {
  name: string;
  kind: DeskRow["kind"];
  config: DeskConfig;
  /** In place of the published rules, such as a draft to try. */
  policy?: PolicySet;
  /** Rules to add to the published ones. */
  added?: PolicyFile;
}

/** Returns undefined if the name is taken. */
export async function createDesk(
  db: Database | Transaction,
  { name, kind, config, policy, added }: NewDesk,
): Promise<DeskRecord | undefined> {
  parseInput(deskNameSchema, name);
  return db.transaction(async (tx) => {
    const [row] = await tx.insert(desks).values({ name, kind, config }).onConflictDoNothing().returning();
    if (!row) return undefined;
    await tx.insert(auditLogs).values({ name });
    const rules = policy ?? startingPolicy(await holdPublished(tx), { name, template: config.template }, added);
    await enqueue(tx, row, { do: "load-policy", ...rules });
    if (kind === "paper") await inheritControls(tx, row);
    return recordOf(row);
  });
}

/** From the table of controls and not from the desk's summary, so that a halt shows before the desk has taken it in. */
export async function statusOf(db: Database, desk: DeskRecord): Promise<DeskStatus> {
  if (desk.summary?.finished || desk.archivedAt) return "finished";
  const wide = await db
    .select({ mode: controls.mode })
    .from(controls)
    .where(
      and(
        isNull(controls.liftedAt),
        isNull(controls.agent),
        isNull(controls.symbol),
        or(eq(controls.desk, desk.id), arrayContains(controls.sentTo, [desk.id])),
      ),
    );
  return wide.some(({ mode }) => mode === "halt") ? "halted" : wide.length > 0 ? "reduce-only" : "active";
}
