import { mean } from "simple-statistics";
import { round } from "@/server/platform/numbers";
import { proceduralMemory } from "@/server/transactions/memory";
import { type Agent, onAll } from "@/server/workspace/agent";
import { allHaveSpoken } from "./all-have-spoken";
import { Scored, Viewed } from "./events";
import { DISSENT_SPREAD, disagreement } from "./scorers/stances";

export const viewSynthesizer: Agent = {
  id: "view",
  role: "Sets the scorers' views side by side, and keeps their dissent as data",
  space: "intelligence",
  clearance: "internal",
  publishes: [Viewed],
  subscriptions: [
    onAll(Scored, ([latest], context) => {
      if (!allHaveSpoken(latest, context)) return undefined;
      const { board, state } = context;
      const scores = board.read(Scored, latest);
      const given = new Map(
        scores.flatMap(({ source, payload }) => ("stance" in payload ? [[source, payload] as const] : [])),
      );
      const [bull, bear, anchor = null] = ["bull", "bear", "anchor"].map((id) => given.get(id)?.stance);
      // With one side missing there is no view. The decision ends as a failure, not as a Hold.
      if (bull === undefined || bear === undefined) return undefined;
      const forecast = round(mean([...given.values()].map((score) => score.forecast)));
      const dissentAbove = state.read(proceduralMemory).global["dissent-spread"] ?? DISSENT_SPREAD;
      const view = { bull, bear, anchor, forecast, ...disagreement(bull, bear, anchor, dissentAbove) };
      return Viewed.draft(dissentAbove === DISSENT_SPREAD ? view : { ...view, dissentAbove }, { causedBy: scores });
    }),
  ],
};
