import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { controls } from "@/db/schema/controls";
import { desks } from "@/db/schema/desks";
import { HOST, namesOf } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import type { Scope } from "@/server/governance/controls/scope";
import { unseal } from "@/server/observability/keys/seal";
import { filersOf } from "@/server/orchestrator/halts";
import { listDesks } from "@/server/orchestrator/registry";

export interface ControlInForce extends Scope {
  id: string;
  /** A name, or null for a rule. */
  by: string | null;
  reason: string | null;
  imposedAt: number;
  resume: { by: { id: string; name: string }; reason: string | null } | null;
}

/** Halts first. A rule's control on a backtest is part of the replay and nobody's concern, so it is left out. */
export async function controlsInForce(db: Database): Promise<{ controls: ControlInForce[]; selfApproval: boolean }> {
  const rows = await db
    .select({ control: controls, desk: desks.name, kind: desks.kind })
    .from(controls)
    .leftJoin(desks, eq(desks.id, controls.desk))
    .where(and(isNull(controls.liftedAt), isNull(desks.archivedAt)))
    .orderBy(controls.mode, controls.imposedAt);
  const names = await namesOf(
    db,
    rows.flatMap(({ control }) => [control.by, control.resumeAskedBy ?? control.by]),
  );
  const shown = rows
    .filter(({ control, kind }) => control.by !== "rule" || kind === "paper")
    .map(
      ({ desk, control: { id, mode, agent, symbol, by, reason, imposedAt, resumeAskedBy: asker, resumeReason } }) => ({
        id,
        mode,
        desk,
        agent,
        symbol,
        imposedAt,
        ...(by === "rule"
          ? { by: null, reason }
          : { by: by === HOST ? "the host" : (names[by] ?? by), reason: reason && unseal(by, reason) }),
        resume: asker
          ? { by: { id: asker, name: names[asker] ?? asker }, reason: resumeReason && unseal(asker, resumeReason) }
          : null,
      }),
    );
  return { controls: shown, selfApproval: await maySelfApprove(db) };
}

/** The desks that a halt can name, each with the agents that file its orders. */
export async function haltTargets(db: Database): Promise<{ desk: string; agents: string[] }[]> {
  return (await listDesks(db))
    .filter(({ archivedAt, kind, summary }) => !archivedAt && (kind === "paper" || !summary?.finished))
    .map((desk) => ({ desk: desk.name, agents: filersOf(desk) }));
}
