import { Triaged } from "@/server/agents/arena/events";
import { Analysed, Scored, Viewed } from "@/server/agents/council/events";
import { Polled, Proposed, Resolved } from "@/server/consensus/events";
import { Quarantined } from "@/server/governance/approvals/quarantine";
import type { Verdict } from "@/server/governance/check";
import { GateChecked } from "@/server/governance/gates/events";
import type { DeskEvent } from "@/server/mesh/event";
import { formatNumber } from "@/server/platform/figures";
import { BarClosed, EarningsReleased, NewsPublished } from "@/server/trading/market/events";
import { OrderFilled } from "@/server/trading/orders/events";
import { termsSchema } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent, RequestClosed } from "@/server/transactions/outcomes";
import { resultLabel } from "./labels";
import { pollWords } from "./wording/arena";
import { moveWords } from "./wording/council";
import { count, listed, type NameOf, percent, price } from "./wording/wording";

/** A run of text. With `seq`, it is a claim, and that event is its source. */
export interface Phrase {
  text: string;
  seq?: number;
}

type Events = readonly DeskEvent[];

const claim = ({ seq }: DeskEvent, text: string): Phrase => ({ text, seq });

function say(texts: TemplateStringsArray, ...parts: (string | Phrase | Phrase[])[]): Phrase[] {
  return texts
    .flatMap((text, index) => [text, parts[index] ?? []].flat())
    .map((part) => (typeof part === "string" ? { text: part } : part))
    .filter(({ text }) => text !== "");
}

function series(claims: readonly Phrase[]): Phrase[] {
  const joint = (index: number): string => (index === claims.length - 1 ? " and " : ", ");
  return claims.flatMap((item, index) => (index === 0 ? [item] : [{ text: joint(index) }, item]));
}

function stopped(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

function trigger(events: Events): Phrase[] {
  const [bar, earnings] = [events.find(BarClosed.is), events.find(EarningsReleased.is)];
  const news = events.filter(NewsPublished.is);
  const others = series([
    ...(earnings ? [claim(earnings, "an earnings release")] : []),
    ...(news[0] ? [claim(news[0], count(news.length, "news item"))] : []),
  ]);
  if (!bar) return others.length > 0 ? say`It began with ${others}.` : [];
  return say`${bar.subject ?? "It"} ${claim(bar, `closed at ${price(bar.payload.close)}`)}${others.length > 0 ? say`, with ${others}` : ""}.`;
}

function research(events: Events): Phrase[] {
  const analyses = events.filter(Analysed.is);
  const scored = analyses.flatMap((event) => ("score" in event.payload ? [{ event, score: event.payload.score }] : []));
  const pull = ({ event, score }: (typeof scored)[number]): number => Math.abs(score * (event.confidence ?? 0));
  const [strongest] = scored.toSorted((a, b) => pull(b) - pull(a));
  if (!strongest) return analyses[0] ? say`Every analyst ${claim(analyses[0], "abstained")}.` : [];
  const positive = scored.filter(({ score }) => score > 0).length;
  const lead = claim(strongest.event, `${strongest.event.source}, ${strongest.score > 0 ? "for" : "against"}`);
  return say`Of ${count(analyses.length, "analyst")}, ${`${positive}`} leaned for and ${`${scored.length - positive}`} against; the strongest was ${lead}.`;
}

function views(events: Events): Phrase[] {
  const view = events.findLast(Viewed.is);
  if (!view) return [];
  const stances = events
    .filter(Scored.is)
    .filter(({ seq }) => view.causedBy.includes(seq))
    .flatMap((score) =>
      "stance" in score.payload ? claim(score, `${score.source} ${percent(score.payload.stance)}`) : [],
    );
  const { dissent, spread } = view.payload;
  const gap = dissent ? `dissent of ${count(Math.round(spread * 100), "point")}` : "no dissent";
  return say`The stances were ${series(stances)}, with ${claim(view, gap)}.`;
}

const TALLIES = { endorsed: "endorsed it", outvoted: "went against it", tie: "was tied", "no-quorum": "had no quorum" };

function vote(events: Events): Phrase[] {
  const [proposal, resolved] = [events.findLast(Proposed.is), events.findLast(Resolved.is)];
  if (!proposal) return [];
  const proposed = say`The ${proposal.source} agent ${claim(proposal, `proposed ${moveWords(proposal.payload.kind)}`)}`;
  if (!resolved) return say`${proposed}.`;
  const { result, endorsed, challenged } = resolved.payload;
  const sums = [endorsed, challenged].map((weight) => formatNumber(weight, { digits: 2 })).join(" to ");
  return say`${proposed}, and the vote ${claim(resolved, `${TALLIES[result]}, ${sums}`)}.`;
}

function polls(events: Events): Phrase[] {
  const triaged = events.findLast(Triaged.is);
  const chosen = triaged?.payload.routes.filter(({ selected }) => selected).map(({ strategy }) => strategy) ?? [];
  const counts = events.filter(Polled.is).map((poll) => claim(poll, `${poll.subject} ${pollWords(poll.payload)}`));
  return [
    ...(triaged ? say`Triage ${claim(triaged, `called on ${listed(chosen) || "nobody"}`)}. ` : []),
    ...(counts.length > 0 ? say`The vote on ${series(counts)}.` : []),
  ];
}

const VERDICTS: Record<Verdict, string> = {
  allow: "passed the gate",
  escalate: "needed approval",
  revise: "was sent back",
  deny: "was denied",
  "reduce-only": "met a limit to sales only",
  halt: "set off a halt",
};

function gate(events: Events): Phrase[] {
  const review = events.filter(GateChecked.is).findLast(({ payload }) => payload.stage === "filing");
  const intent = events.filter(Intent.is).find(({ seq }) => seq === review?.payload.intent);
  if (!review || !intent) return [];
  const terms = termsSchema.safeParse(intent.payload.action).data;
  const what = terms
    ? `${terms.side} ${formatNumber(terms.quantity)} at a limit of ${price(terms.limitPrice)}`
    : `take the action “${intent.payload.kind}”`;
  const { verdict, checks, observed } = review.payload;
  const reasons = checks.flatMap((check) => (check.verdict === verdict && check.message) || []).join(" ");
  const words = verdict === "allow" ? `passed all ${checks.length} checks` : VERDICTS[verdict];
  // The reasons come with the outcome.
  if (observed)
    return say`The intent to ${claim(intent, what)} ${claim(review, `would have ${words.replace(/^was/, "been")}`)}.`;
  const outcome = claim(review, words);
  return say`The intent to ${claim(intent, what)} ${outcome}${reasons ? `: ${stopped(reasons)}` : "."}`;
}

function approval(events: Events, nameOf: NameOf): Phrase[] {
  const end = events.filter(RequestClosed.is).findLast(({ payload }) => payload.topic === "trade");
  if (!end) return [];
  const { state, by, amount } = end.payload;
  if (state !== "approved" && state !== "rejected")
    return say`The request ${claim(end, state === "voided" ? "was voided" : state)}.`;
  return say`It was ${claim(end, `${state} by ${listed(by.map(nameOf))}`)}${amount ? `, cut to ${formatNumber(amount)}` : ""}.`;
}

function outcome(events: Events): Phrase[] {
  const fills = events.filter(OrderFilled.is).map((fill) => {
    const { side, quantity, price: paid } = fill.payload;
    return claim(fill, `${side === "buy" ? "bought" : "sold"} ${formatNumber(quantity)} at ${price(paid)}`);
  });
  if (fills.length > 0) return say`The desk ${series(fills)}.`;
  const closed = events.findLast(DecisionClosed.is);
  if (!closed) return [];
  const { label, meaning } = resultLabel(closed.payload.result);
  return say`There was no trade (${claim(closed, label.toLowerCase())}). ${stopped(closed.payload.reason ?? meaning)}`;
}

function quarantine(events: Events, nameOf: NameOf): Phrase[] {
  const claims = events
    .filter(Quarantined.is)
    .map((event) => claim(event, `quarantined by ${nameOf(event.payload.by)}`));
  return claims.length > 0 ? say`Something that it rests on was ${series(claims)}.` : [];
}

/** What happened, as sentences made only of recorded fields. Pass only the events that the reader may see. */
export function accountOf(events: Events, nameOf: NameOf): Phrase[][] {
  return [trigger, research, views, polls, vote, gate, approval, outcome, quarantine]
    .map((tell) => tell(events, nameOf))
    .filter((sentence) => sentence.length > 0);
}
