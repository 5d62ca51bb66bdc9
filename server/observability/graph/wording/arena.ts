import { Attested, Graded, Released, SignalSpotted, Triaged, Triggered } from "@/server/agents/arena/events";
import { POLL_LABELS, SIGNAL_KINDS } from "@/server/agents/arena/terms";
import { Polled } from "@/server/consensus/events";
import type { PayloadOf } from "@/server/mesh/event";
import { formatLabel, formatMoney } from "@/server/platform/figures";
import { listed, orderWords, percent, type Wording, wording } from "./wording";

/** Completes "The vote …". */
export function pollWords({ result, winner }: PayloadOf<typeof Polled>): string {
  if (winner) return `went to ${formatLabel(winner)}`;
  return result === "DEADLOCKED" ? "was deadlocked" : "had no voters";
}

export const ARENA: Wording[] = [
  wording(Triggered, "market", ({ by, key }) => ({
    title: "Outside trigger",
    summary: `By ${by}, with the key ${key}`,
  })),
  wording(SignalSpotted, "research", ({ kind }) => ({ title: SIGNAL_KINDS[kind] })),
  wording(Triaged, "research", ({ routes }) => {
    const chosen = routes.filter(({ selected }) => selected);
    return {
      title: `${chosen.length} of ${routes.length} selected`,
      summary: listed(chosen.map(({ strategy, score }) => `${strategy} ${score.toFixed(2)}`)),
    };
  }),
  wording(Polled, "vote", (poll, { subject }) => ({
    title: `${subject}: ${poll.winner ? formatLabel(poll.winner) : POLL_LABELS[poll.result]}`,
    summary: [
      ...poll.ballots.map(
        ({ voter, option, confidence, late }) => `${voter}: ${option} at ${percent(confidence)}${late ? ", late" : ""}`,
      ),
      ...Object.keys(poll.failures).map((voter) => `${voter} failed`),
    ].join("; "),
    tone: poll.result === "DEADLOCKED" ? "warning" : "neutral",
  })),
  wording(Graded, "gate", ({ level, deadlocked, sides }) => ({
    title: `${formatLabel(level.toLowerCase())} risk${deadlocked ? ", in a deadlock" : ""}`,
    summary: sides.map((side) => `${orderWords(side)} for ${formatMoney(side.notional)}`).join(", or "),
    tone: level === "LOW" || level === "MEDIUM" ? "neutral" : "warning",
  })),
  wording(Released, "gate", ({ order, needsApproval }) => ({
    title: needsApproval ? "Needs approval" : "Cleared to file",
    summary: orderWords(order),
  })),
  wording(Attested, "execution", ({ profit, backers }) => ({
    title: `${Number(profit) < 0 ? "Loss" : "Profit"} of ${formatMoney(Math.abs(Number(profit)))} attested`,
    summary: listed(backers.map(({ strategy, score }) => `${strategy} ${score.toFixed(2)}`)),
  })),
];
