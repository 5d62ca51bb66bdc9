import {
  VariantAdopted,
  VariantApproved,
  VariantChosen,
  VariantProposed,
} from "@/server/agents/council/scorers/variant-book";
import { Hunched } from "@/server/agents/reckless";
import { Challenged, DoubtsChanged } from "@/server/consensus/doubts";
import { FlagCleared } from "@/server/governance/trust/autonomy";
import { AnswerJudged } from "@/server/governance/trust/hindsight";
import { ViolationRecorded } from "@/server/governance/trust/violations";
import { formatLabel, formatPercent } from "@/server/platform/figures";
import { listed, percent, type Wording, wording } from "./wording";

export const AUTONOMY: Wording[] = [
  wording(ViolationRecorded, "gate", ({ agent, reason }) => ({
    title: `A violation by ${agent}`,
    summary: reason,
    tone: "negative",
  })),
  wording(FlagCleared, "desk", ({ agent, by }, _, nameOf) => ({
    title: `${formatLabel(agent)} reviewed`,
    summary: `By ${nameOf(by)}`,
  })),
  wording(Challenged, "vote", ({ voters }) => ({
    title: "Doubts the vote",
    summary: `It rests on ${listed(Object.keys(voters))}, whose accuracy has fallen`,
    tone: "warning",
  })),
  wording(DoubtsChanged, "desk", ({ voters, parked }) => {
    const doubted = Object.keys(voters);
    if (doubted.length === 0) return { title: "No scorer is in doubt" };
    const summary = parked.length > 0 ? `Trades in ${listed(parked)} need a person` : "";
    return { title: `Doubts ${listed(doubted)}`, summary, tone: "warning" };
  }),
  wording(AnswerJudged, "desk", ({ gain }) => ({
    title: "An answer is scored",
    summary: `The trade was worth ${formatPercent(gain, { signed: true })} after five days`,
  })),
  wording(VariantAdopted, "desk", ({ scorer, variant, reason }) => ({
    title: `${formatLabel(scorer)} takes up ${variant.id}`,
    summary: reason,
  })),
  wording(VariantChosen, "desk", ({ variant, reason }) => ({
    title: variant ? `Chooses ${variant.id}` : "Gives up its own choice",
    summary: reason,
  })),
  wording(VariantProposed, "desk", ({ variant, reason }) => ({ title: `Proposes ${variant.id}`, summary: reason })),
  wording(VariantApproved, "desk", ({ scorer, variant, by }, _, nameOf) => ({
    title: `${formatLabel(scorer)} may use ${variant.id}`,
    summary: `By ${listed(by.map(nameOf))}`,
  })),
  wording(Hunched, "views", ({ forecast }) => ({
    title: `${percent(forecast)} on a hunch`,
    summary: "A demonstration agent, which ignores its limits",
  })),
];
