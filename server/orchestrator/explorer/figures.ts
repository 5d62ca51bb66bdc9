import { desc, eq } from "drizzle-orm";
import { mean, sum } from "simple-statistics";
import type { Database } from "@/db/client";
import { auditLogs } from "@/db/schema/audit";
import { decisions } from "@/db/schema/decisions";
import { levelName } from "@/server/governance/trust/level-names";
import { type Classification, clears } from "@/server/mesh/classification";
import { FILTER_STAGES, noFilterCounts } from "@/server/mesh/mesh";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { formatCount, formatNumber, formatPercent } from "@/server/platform/figures";
import type { LayerId } from "./names";
import { routesOf } from "./pipeline";
import { seatedAt } from "./seated";

const LATEST_DECISIONS = 1_000;
const NONE = "–";

interface Figure {
  label: string;
  /** Null if it is above the reader's clearance. */
  value: string | null;
  note: string;
}

/** Each layer's figures, the telling one first. They take one row of the audit table and the latest decisions. */
export async function layerFigures(
  db: Database,
  desk: DeskRecord,
  clearance: Classification,
): Promise<Record<LayerId, Figure[]>> {
  const { bull, bear, dissent, move, result, escalated, restricted } = decisions;
  const [rows, [log]] = await Promise.all([
    db
      .select({ bull, bear, dissent, move, result, escalated, restricted })
      .from(decisions)
      .where(eq(decisions.desk, desk.id))
      .orderBy(desc(decisions.seq))
      .limit(LATEST_DECISIONS),
    db.select({ size: auditLogs.size }).from(auditLogs).where(eq(auditLogs.name, desk.name)),
  ]);
  const latest = rows.filter((row) => !row.restricted || clears(clearance, "restricted"));
  const figure = (label: string, value: number | string, note: string, needs: Classification = "public"): Figure => ({
    label,
    note,
    value: clears(clearance, needs) ? (typeof value === "number" ? formatNumber(value) : value) : null,
  });
  const counted = (label: string, needs: Classification, matches: (row: (typeof latest)[number]) => boolean): Figure =>
    figure(label, latest.filter(matches).length, `In the last ${formatCount(latest.length, "decision")}`, needs);

  const { mesh = noFilterCounts(), agents = [], orders = [], memory } = desk.summary ?? {};
  const stopped = sum(FILTER_STAGES.map((stage) => mesh[stage]));
  const blueprint = await seatedAt(db, desk);
  const spaces = new Map(blueprint.agents.map(({ id, space }) => [id, space]));
  const routes = routesOf(blueprint);
  const spreads = latest.flatMap((row) => (row.bull === null || row.bear === null ? [] : row.bull - row.bear));
  const trusted = agents.toSorted((a, b) => b.trust - a.trust)[0];
  const senior = agents.toSorted((a, b) => b.level - a.level)[0];

  return {
    mesh: [
      figure("Events published", desk.lastSeq, "Since the desk began"),
      figure("Deliveries", mesh.matched, "Since its process started"),
      figure(
        "Stopped by one lookup",
        stopped > 0 ? formatPercent(mesh.domain / stopped) : NONE,
        `Of ${formatNumber(stopped)} that a filter stopped`,
      ),
    ],
    workspace: [
      figure("Agents at work", spaces.size, `In ${formatCount(new Set(spaces.values()).size, "space")}`),
      figure("Routes between them", routes.length, "From their subscriptions"),
      figure(
        "Routes across a boundary",
        routes.filter(({ from, to }) => spaces.get(from) !== spaces.get(to)).length,
        "Each allowed by two contracts",
      ),
    ],
    consensus: [
      counted("Trades proposed", "confidential", (row) => row.move !== null),
      counted("Outvoted", "confidential", (row) => row.result === "outvoted"),
      figure("Highest trust", trusted ? formatNumber(trusted.trust, { digits: 2 }) : NONE, "From 0.1 to 1", "internal"),
    ],
    transactions: [
      counted("Orders filled", "confidential", (row) => row.result === "filled"),
      figure("Orders under way", orders.length, "Waiting, approved or working", "confidential"),
      figure(
        "Lessons in memory",
        Object.keys(memory?.learned ?? {}).length,
        "Skills and playbook entries",
        "confidential",
      ),
    ],
    specialisation: [
      counted("Views with dissent", "internal", (row) => row.dissent),
      figure(
        "Mean gap of bull and bear",
        spreads.length > 0 ? `${formatNumber(mean(spreads) * 100, { digits: 0 })} points` : NONE,
        `Over ${formatCount(spreads.length, "view")}`,
        "internal",
      ),
      figure("Scorers in doubt", agents.filter(({ doubt }) => doubt).length, "By the calibrator, today", "internal"),
    ],
    autonomy: [
      counted("Sent to a person", "confidential", (row) => row.escalated),
      figure("Highest level", senior ? levelName(senior.level) : NONE, "Granted or earned", "internal"),
      figure(
        "Agents flagged",
        agents.filter(({ flagged }) => flagged).length,
        `Of ${agents.length} with a record`,
        "internal",
      ),
    ],
    observability: [
      figure("Audit entries", log?.size ?? 0, "Each names the hash before it"),
      figure("Events sealed", desk.lastSeq, "Each names its causes"),
      figure("Policy in force", desk.summary?.policyVersion ?? NONE, "Its whole text is in the log"),
    ],
  };
}
