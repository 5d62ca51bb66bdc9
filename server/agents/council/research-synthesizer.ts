import type { DeskEvent, PayloadOf } from "@/server/mesh/event";
import { round } from "@/server/platform/numbers";
import { type Agent, onAll } from "@/server/workspace/agent";
import { allHaveSpoken } from "./all-have-spoken";
import { Analysed, Researched } from "./events";

export function signalsOf(analyses: readonly DeskEvent<PayloadOf<typeof Analysed>>[]): Record<string, number | null> {
  return Object.fromEntries(
    analyses.map(({ source, confidence, payload }) => [
      source,
      "score" in payload ? round(payload.score * (confidence ?? 0), 3) : null,
    ]),
  );
}

/** It merges whatever analyses are on the blackboard, so analysts come and go without it knowing. */
export const researchSynthesizer: Agent = {
  id: "research",
  role: "Merges the analysts' findings into signals, and keeps every one",
  space: "research",
  clearance: "internal",
  publishes: [Researched],
  subscriptions: [
    onAll(Analysed, ([latest], context) => {
      if (!allHaveSpoken(latest, context)) return undefined;
      const analyses = context.board.read(Analysed, latest);
      return Researched.draft({ signals: signalsOf(analyses) }, { causedBy: analyses });
    }),
  ],
};
