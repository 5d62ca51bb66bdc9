import { round } from "@/server/platform/numbers";
import { type Agent, onAll } from "@/server/workspace/agent";
import { Analysed, Researched } from "./events";

/** It merges whatever analyses are on the blackboard, so analysts come and go without it knowing. */
export const researchSynthesizer: Agent = {
  id: "research",
  role: "Merges the analysts' findings into signals, and keeps every one",
  space: "research",
  clearance: "internal",
  publishes: [Researched],
  subscriptions: [
    onAll(Analysed, ([latest], { board }) => {
      const analyses = board.read(Analysed, latest);
      const signals = analyses.map(({ source, confidence, payload }) => [
        source,
        "score" in payload ? round(payload.score * (confidence ?? 0), 3) : null,
      ]);
      return Researched.draft({ signals: Object.fromEntries(signals) }, { causedBy: analyses });
    }),
  ],
};
