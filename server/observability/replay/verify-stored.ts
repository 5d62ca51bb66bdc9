import type { Database } from "@/db/client";
import { decisionHistory, type History } from "@/server/observability/graph/history";
import { assertCleared, type Reader } from "@/server/observability/graph/nodes";
import { CountersignError } from "@/server/platform/errors";
import { lookupIn, policyLoadsFor } from "./policy-sets";
import { type Verification, verifyDecision } from "./verify";

/** A history that may be worked out again: it is whole, and the reader may see all of it. */
export async function wholeHistory(
  db: Database,
  reader: Pick<Reader, "clearance">,
  id: string,
  to: string,
): Promise<History> {
  const history = await decisionHistory(db, id);
  assertCleared(reader, history.events, to);
  if (history.hidden > 0) throw new CountersignError("invalid", `There are too many events to ${to}.`);
  return history;
}

export async function verifyStoredDecision(
  db: Database,
  reader: Pick<Reader, "clearance">,
  id: string,
): Promise<Verification> {
  const { desk, events } = await wholeHistory(db, reader, id, "verify this decision");
  return verifyDecision(events, lookupIn(await policyLoadsFor(db, desk, events)));
}
