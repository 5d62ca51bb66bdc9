import { Analysed, Planned, Recalled, Researched, Scored, Sized, Viewed } from "@/server/agents/council/events";
import { Proposed, Resolved, Voted } from "@/server/consensus/events";
import { formatMoney, formatNumber, formatPercent } from "@/server/platform/figures";
import { notionalOf } from "@/server/trading/orders/terms";
import { count, percent, price, signed, type Wording, wording } from "./wording";

/** A score closer to zero than this leans neither way. */
const FAINT = 0.1;

const MOVES: Record<string, string> = { buy: "a buy", exit: "an exit", rebalance: "a trim" };

const VOTES = {
  endorse: { title: "Endorses" },
  challenge: { title: "Challenges", tone: "warning" },
  abstain: { title: "Abstains" },
} as const;

const TALLIES = {
  endorsed: { title: "Endorsed", tone: "positive" },
  outvoted: { title: "Outvoted", tone: "negative" },
  tie: { title: "Tied", tone: "warning" },
  "no-quorum": { title: "No quorum", tone: "negative" },
} as const;

export function moveWords(move: string): string {
  return MOVES[move] ?? move;
}

export const COUNCIL: Wording[] = [
  wording(Analysed, "research", (finding) => {
    if ("abstained" in finding) return { title: "Abstains", summary: finding.abstained };
    const lean = Math.abs(finding.score) < FAINT ? "Neutral" : finding.score > 0 ? "Positive" : "Negative";
    return { title: `${lean} ${signed(finding.score)}`, summary: finding.reason };
  }),
  wording(Researched, "research", ({ signals }) => {
    const given = Object.values(signals).filter((signal) => signal !== null);
    const [up, down] = [given.filter((signal) => signal > 0), given.filter((signal) => signal < 0)];
    return {
      title: `Net signal ${signed(given.reduce((sum, signal) => sum + signal, 0))}`,
      summary: `${up.length} for, ${down.length} against`,
    };
  }),
  wording(Recalled, "views", (recalled) => ({
    title: count(recalled.count, "similar setup"),
    summary: recalled.count > 0 ? `${recalled.rose} rose within five days` : "Nothing to go by yet",
  })),
  wording(Scored, "views", (score) =>
    "abstained" in score
      ? { title: "Abstains", summary: score.abstained }
      : {
          title: `Stance ${percent(score.stance)}`,
          summary: `Forecast ${formatPercent(score.forecast)}${score.reason ? `. ${score.reason}` : ""}`,
        },
  ),
  wording(Viewed, "views", ({ spread, dissent, leaning }) => ({
    title: dissent ? "Dissent" : "No dissent",
    summary: `${count(Math.round(spread * 100), "point")} apart${leaning ? `, anchor leans ${leaning}` : ""}`,
    tone: dissent ? "warning" : "neutral",
  })),
  wording(Planned, "vote", ({ move }) =>
    move === "hold" ? { title: "Proposes nothing" } : { title: `Plans ${moveWords(move)}`, minor: true },
  ),
  wording(Proposed, "vote", ({ kind, reason }) => ({ title: `Proposes ${moveWords(kind)}`, summary: reason })),
  wording(Voted, "vote", ({ choice, reason }) => ({ ...VOTES[choice], summary: reason })),
  wording(Resolved, "vote", ({ result, endorsed, challenged }) => ({
    ...TALLIES[result],
    summary: `${formatNumber(endorsed, { digits: 2 })} for, ${formatNumber(challenged, { digits: 2 })} against`,
  })),
  wording(Sized, "gate", (terms) => ({
    title: `Sized at ${count(Number(terms.quantity), "share")}`,
    summary: `${formatMoney(notionalOf(terms).toString(), { digits: 0 })} at ${price(terms.limitPrice)}`,
  })),
];
