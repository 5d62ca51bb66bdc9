import {
  formatDate,
  formatLabel,
  formatList,
  formatMoney,
  formatNumber,
  formatPercent,
  formatShare,
  spelledOut,
} from "@/components/ui/format";
import type { Tone } from "@/components/ui/tone";
import type { Answer, RequestRow } from "@/server/api/approvals/rows";
import type { Argument } from "@/server/governance/approvals/case-against";
import type { Side } from "@/server/trading/orders/terms";

const MAX_EVIDENCE = 4;

export const STATE_TONES: Record<RequestRow["state"], Tone> = {
  open: "accent",
  approved: "positive",
  answered: "positive",
  rejected: "negative",
  expired: "warning",
  voided: "neutral",
};

export function nameOf({ person }: Answer): string {
  return person?.name ?? "Stand-in";
}

/** The point in a few words, and the figures behind it. */
export function wordsFor(argument: Argument, side: Side): [point: string, figures: string] {
  switch (argument.kind) {
    case "challenge": {
      const { votes, share } = argument;
      return [
        `${formatLabel(formatList(votes.map(({ voter }) => voter)))} voted against`,
        `with ${formatShare(share)} of the weight. ${votes.length === 1 ? `${votes[0]?.reason}.` : ""}`,
      ];
    }
    case "doubt":
      return [
        "The calibrator challenges the vote",
        `as it rests on ${formatList(argument.voters)}, whose accuracy has fallen.`,
      ];
    case "analyst": {
      const { analyst, score, evidence } = argument;
      const figures = Object.entries(evidence)
        .slice(0, MAX_EVIDENCE)
        .map(([name, value]) => `${spelledOut(name)} (${formatNumber(value, { digits: 2 })})`);
      return [
        `The ${analyst} analyst scores it ${formatNumber(score, { digits: 2, signed: true })}`,
        `on ${figures.join(", ")}.`,
      ];
    }
    case "precedent": {
      const { count, rose, meanReturn } = argument;
      return [
        side === "buy"
          ? `${count - rose} of ${count} similar setups did not rise`
          : `${rose} of ${count} similar setups rose`,
        `in five days. Their mean was ${formatPercent(meanReturn, { signed: true })}.`,
      ];
    }
    case "stress": {
      const { date, change, loss } = argument;
      return [
        `It would lose ${formatMoney(loss, { digits: 0 })}`,
        `if its worst recent day came again: ${formatPercent(change)} on ${formatDate(date)}.`,
      ];
    }
  }
}
