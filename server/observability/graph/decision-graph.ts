import type { Database } from "@/db/client";
import { Viewed } from "@/server/agents/council/events";
import { clears } from "@/server/mesh/classification";
import { Resent } from "@/server/mesh/events";
import { formatId } from "@/server/mesh/ids";
import { termsSchema } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { accountOf, type Phrase } from "./account";
import { naming } from "./describe";
import { decisionHistory, type History } from "./history";
import { type Label, resultLabel } from "./labels";
import { type EventNode, namesIn, nodeOf, type Reader } from "./nodes";
import { orderWords } from "./wording/wording";

/** More than this is no longer a picture that anyone can read. */
const MAX_GRAPH_EVENTS = 300;

export interface DecisionGraph {
  /** The decision's id, or the event's own if it belongs to no decision. */
  id: string;
  desk: string;
  isDecision: boolean;
  /** The event that was asked for, unless that is just the decision's first. */
  focus: number | null;
  time: number;
  title: string;
  /** Null if there is none, or if it may be among what is withheld. */
  result: Label | null;
  dissent: boolean;
  account: Phrase[][];
  nodes: EventNode[];
  /** Events left out for size. */
  hidden: number;
}

export async function graphOf(
  { desk, decision, focus, events, hidden }: History,
  reader: Reader,
): Promise<DecisionGraph> {
  const visible = events.filter(({ classification }) => clears(reader.clearance, classification));
  const names = await namesIn(visible, reader);
  const own = visible.filter((event) => event.decision === decision && !event.hypothetical);
  const terms = termsSchema.safeParse(own.findLast(Intent.is)?.payload.action).data;
  const ending = own.findLast((event) => DecisionClosed.is(event) || Resent.is(event));
  const result = ending && DecisionClosed.is(ending) ? ending.payload.result : null;
  const isKnown = decision !== null && (result !== null || visible.length === events.length);
  const subject = decision === null ? nodeOf(focus, reader.clearance).title : (own[0]?.subject ?? "Restricted");
  return {
    id: formatId(desk.name, decision ?? focus.seq),
    desk: desk.name,
    isDecision: decision !== null,
    focus: focus.seq === decision ? null : focus.seq,
    time: (events.find(({ seq }) => seq === decision) ?? focus).time,
    title: terms ? orderWords(terms) : subject,
    result: isKnown ? resultLabel(result) : null,
    dissent: own.findLast(Viewed.is)?.payload.dissent ?? false,
    account: decision === null ? [] : accountOf(own, naming(names.readable)),
    nodes: events.map((event) => nodeOf(event, reader.clearance, names)),
    hidden,
  };
}

/** A decision's structure and words. Payloads come one at a time, from `eventDetail`. */
export async function decisionGraph(db: Database, reader: Reader, id: string): Promise<DecisionGraph> {
  return graphOf(await decisionHistory(db, id, MAX_GRAPH_EVENTS), reader);
}
