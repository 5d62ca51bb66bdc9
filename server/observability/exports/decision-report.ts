import type { Database } from "@/db/client";
import { GateChecked, type Review } from "@/server/governance/gates/events";
import { clears } from "@/server/mesh/classification";
import { formatId } from "@/server/mesh/ids";
import { Notary } from "@/server/observability/audit/notary";
import { proveEntries, unlessBroken } from "@/server/observability/audit/proofs";
import type { Reader } from "@/server/observability/audit/rows";
import type { CheckRow } from "@/server/observability/graph/check-rows";
import { type DecisionGraph, graphOf } from "@/server/observability/graph/decision-graph";
import { checksOf } from "@/server/observability/graph/event-detail";
import { personsWords } from "@/server/observability/graph/nodes";
import { lookupIn, policyLoadsFor } from "@/server/observability/replay/policy-sets";
import { type Verification, verifyDecision } from "@/server/observability/replay/verify";
import { digestOf } from "./decision-file";
import { sealingOf, wholeDecision } from "./export-decision";
import { recordExport } from "./record-export";

export interface DecisionReport extends DecisionGraph {
  /** What people wrote, by event. Null once it is erased. */
  comments: Record<number, string | null | undefined>;
  /** The gate's last review. It and the verification are left out where the reader is not cleared for them. */
  review: (Pick<Review, "policyVersion" | "verdict"> & { event: string; checks: CheckRow[] }) | undefined;
  verification: Verification | undefined;
  record: { entries: number[]; checkpoint: string; vkey: string; digest: string; exportEntry: number };
}

/** A decision for paper, as far as the reader may see it. */
export async function decisionReport(db: Database, id: string, reader: Reader): Promise<DecisionReport> {
  const history = await wholeDecision(db, id);
  const { desk, events } = history;
  const graph = await graphOf(history, reader);
  const visible = events.filter(({ classification }) => clears(reader.clearance, classification));
  const review = visible
    .filter(({ decision, hypothetical }) => decision === history.decision && !hypothetical)
    .findLast(GateChecked.is);
  const policies = lookupIn(await policyLoadsFor(db, desk, events));

  const notary = await Notary.of(db);
  const { indexes } = await unlessBroken(desk.name, () => sealingOf(db, desk, events));
  const { checkpoint } = await proveEntries(db, notary, desk.name, indexes);
  const exportEntry = await recordExport(db, reader.id, "report", { of: graph.id });
  return {
    ...graph,
    comments: Object.fromEntries(visible.map((event) => [event.seq, personsWords(event)])),
    review: review && {
      ...review.payload,
      event: formatId(desk.name, review.seq),
      checks: await checksOf(db, desk, review.payload),
    },
    verification: visible.length === events.length ? verifyDecision(events, policies) : undefined,
    record: { entries: indexes, checkpoint, vkey: notary.key.vkey, digest: digestOf(events), exportEntry },
  };
}
