import { intentFor, priced } from "@/server/agents/filing";
import { SentBack } from "@/server/agents/limits";
import { refile } from "@/server/agents/refile";
import type { Draft } from "@/server/mesh/event";
import { formatMoney } from "@/server/platform/figures";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent, Question, RequestClosed } from "@/server/transactions/outcomes";
import { type Agent, on } from "@/server/workspace/agent";
import { type Backed, Graded, type Motion, Released } from "./events";
import { arenaRecords } from "./records";
import { needsPerson } from "./risk";

const DECLINE = "Reject";
const HIGH_RISK = { id: "arena-risk", message: "The arena graded this order's risk as high or critical." };

function optionFor({ side, quantity }: Backed): string {
  return `${side === "buy" ? "Buy" : "Sell"} ${quantity}`;
}

function ask(symbol: string | null, { sides }: Motion): Draft {
  const cases = sides.map(
    ({ backers, side, notional }) => `${backers.join(" and ")} would ${side} for ${formatMoney(notional)}`,
  );
  const question = `The arena's vote on ${symbol} is tied: ${cases.join("; ")}. Which side should the desk take?`;
  return Question.draft({ question, options: [...sides.map(optionFor), DECLINE], lapses: true });
}

export const humanGate: Agent = {
  id: "human-gate",
  role: "Asks a person to break a deadlock, and marks a high risk for approval",
  space: "risk",
  clearance: "confidential",
  publishes: [Question, Released, DecisionClosed],
  subscriptions: [
    on(Graded, ({ subject, payload: motion }) =>
      motion.deadlocked
        ? ask(subject, motion)
        : motion.sides.map((order) => Released.draft({ order, needsApproval: needsPerson(motion) })),
    ),
    on(
      RequestClosed,
      ({ decision, payload: { state: end, note } }, { state }) => {
        const motion = state.read(arenaRecords).motions[decision ?? 0];
        if (!motion) return undefined;
        if (end !== "answered") return DecisionClosed.draft({ result: "expired", reason: note });
        const order = motion.sides.find((side) => optionFor(side) === note);
        return order
          ? Released.draft({ order, needsApproval: false })
          : DecisionClosed.draft({ result: "rejected-by-person", reason: "Neither side of the deadlock was taken" });
      },
      { where: ({ payload }) => payload.topic === "question" },
    ),
  ],
};

export const executor: Agent = {
  id: "executor",
  role: "Files the order that the vote, or a person, settled on",
  space: "portfolio",
  clearance: "confidential",
  publishes: [Intent, DecisionClosed],
  subscriptions: [
    on(Released, ({ decision, payload: { order, needsApproval } }, { state }) =>
      intentFor(priced(order, state), order.confidence, {
        key: `motion ${decision}`,
        concerns: needsApproval ? [HIGH_RISK] : [],
      }),
    ),
    on(SentBack, refile, { where: ({ payload }) => payload.to === "executor" }),
  ],
};
