import { Simulated } from "@/server/governance/risk/outlook";
import { GraphUpdated, TradeAttributed } from "@/server/observability/attribution/events";
import { ExperimentMoved, ExperimentScored, ExperimentStarted } from "@/server/observability/experiments/events";
import { formatLabel, formatMoney } from "@/server/platform/figures";
import { count, listed, type Wording, wording } from "./wording";

const dollars = (amount: number | string): string => formatMoney(amount, { digits: 0, signed: true });

export const LEARNING: Wording[] = [
  wording(Simulated, "gate", ({ actions: { none, full } }) => ({
    title: `Expects ${dollars(full.expected - none.expected)}`,
    summary: `In five days; tail loss ${formatMoney(full.tailLoss, { digits: 0 })}`,
  })),
  wording(GraphUpdated, "desk", ({ setups }) => ({
    title: "Attribution updated",
    summary: `On ${count(setups, "setup")}`,
    minor: true,
  })),
  wording(TradeAttributed, "execution", ({ profit, unexplained }) => ({
    title: `Closed at ${dollars(profit)}`,
    summary: `Signals account for ${dollars(Number(profit) - Number(unexplained))}`,
  })),
  wording(ExperimentStarted, "desk", ({ scorer, variants }) => ({
    title: `An experiment on ${scorer} begins`,
    summary: `With ${listed(variants.map(({ id }) => id))}`,
  })),
  wording(ExperimentScored, "desk", ({ days }) => ({
    title: "An experiment is scored",
    summary: `After ${count(days, "day")}`,
    minor: true,
  })),
  wording(ExperimentMoved, "desk", ({ state, winner, abandoned }) => ({
    title: state === "running" ? "A variant is abandoned" : `Experiment ${formatLabel(state).toLowerCase()}`,
    summary: winner ?? listed(abandoned),
  })),
];
