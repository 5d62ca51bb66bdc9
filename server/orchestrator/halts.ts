import { randomUUID } from "node:crypto";
import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { controls } from "@/db/schema/controls";
import { describeScope, type Scope } from "@/server/governance/controls/scope";
import { auditInstall, lockInstallLog } from "@/server/observability/audit/install-log";
import { seal } from "@/server/observability/keys/seal";
import { notify } from "@/server/observability/notices/notify";
import { CountersignError, required } from "@/server/platform/errors";
import { parseSymbol, SYMBOL_RULE } from "@/server/trading/files/text";
import { notifyChanged } from "./channels";
import { type ControlRow, extendControl } from "./control-reach";
import { TEMPLATES } from "./desks/templates";
import { type DeskRecord, deskNamed, listDesks } from "./registry";

export interface Imposition {
  mode: ControlRow["mode"];
  /** A desk's name. Left out, it covers every paper desk, also those made later, and every backtest now under way. */
  desk?: string;
  agent?: string;
  symbol?: string;
  /** A person's id, or `host`. */
  by: string;
  reason?: string;
}

interface Imposed extends Scope {
  id: string;
  desks: string[];
  /** The same control was in force already, and goes on. */
  wasInForce: boolean;
}

type Key = Pick<ControlRow, "mode" | "desk" | "agent" | "symbol">;

export function filersOf({ config, summary }: DeskRecord): string[] {
  return summary?.filers ?? [TEMPLATES[config.template].filer];
}

/** A control on any other agent would stop nothing, while its author believed that it had. */
function filerNamed(name: string, desks: readonly DeskRecord[]): string {
  const filers = [...new Set(desks.flatMap(filersOf))];
  const filer = filers.find((id) => id === name) ?? filers.find((id) => id.toLowerCase() === name.trim().toLowerCase());
  if (filer) return filer;
  const known = filers.length > 0 ? ` These do: ${filers.join(", ")}.` : "";
  throw new CountersignError("not-found", `No agent named ${name} files orders.${known}`);
}

function symbolNamed(name: string): string {
  const symbol = parseSymbol(name);
  if (!symbol) throw new CountersignError("invalid", SYMBOL_RULE);
  return symbol;
}

/** Imposing it again also overrules whoever has asked to resume. */
async function renew(tx: Transaction, { mode, desk, agent, symbol }: Key): Promise<ControlRow | undefined> {
  const [row] = await tx
    .update(controls)
    .set({ resumeAskedBy: null, resumeReason: null })
    .where(
      and(
        isNull(controls.liftedAt),
        isNotNull(controls.sentTo),
        eq(controls.mode, mode),
        sql`(${controls.desk}, ${controls.agent}, ${controls.symbol}) is not distinct from (${desk}::int, ${agent}::text, ${symbol}::text)`,
      ),
    )
    .returning();
  return row;
}

/** Once this commits, no send that it covers begins. It waits for no desk's writer, and needs none to be running. */
export function impose(db: Database | Transaction, asked: Imposition): Promise<Imposed> {
  return db.transaction(async (tx) => {
    await lockInstallLog(tx);
    const named = asked.desk === undefined ? undefined : await deskNamed(tx, asked.desk);
    const desks = named
      ? [named]
      : (await listDesks(tx)).filter(({ kind, summary }) => kind === "paper" || !summary?.finished);
    const key: Key = {
      mode: asked.mode,
      desk: named?.id ?? null,
      agent: asked.agent === undefined ? null : filerNamed(asked.agent, desks),
      symbol: asked.symbol === undefined ? null : symbolNamed(asked.symbol),
    };
    const { by } = asked;
    const reason = asked.reason ? seal(by, asked.reason) : null;

    const earlier = await renew(tx, key);
    const row = { ...key, id: randomUUID(), by, reason, imposedAt: Date.now() };
    const control = earlier ?? required((await tx.insert(controls).values(row).returning())[0], "control");
    await extendControl(tx, control, desks);
    const scope: Scope = { ...key, desk: named?.name ?? null };
    await auditInstall(tx, { kind: "control.imposed", actor: by, control: control.id, ...scope, reason });
    if (!earlier && named?.kind !== "backtest") {
      const text = "It was imposed by hand, and stays until people resume it.";
      await notify(tx, { kind: "control.imposed", title: describeScope(scope), text, path: "/" });
    }
    await notifyChanged(tx);
    return { id: control.id, ...scope, desks: desks.map(({ name }) => name), wasInForce: earlier !== undefined };
  });
}
