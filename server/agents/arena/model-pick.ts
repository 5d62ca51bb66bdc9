import { z } from "zod";
import { type ModelPort, USAGE_EVENTS } from "@/server/agents/models/port";
import type { Member, Pattern } from "@/server/transactions/patterns/pattern";
import { conditional, mapped, step } from "@/server/transactions/patterns/patterns";
import type { Strategy } from "./strategies/strategy";
import { SIGNAL_KINDS } from "./terms";
import type { Docket } from "./triage";

const TIMEOUT_MS = 120_000;

/** The strategies that a model would call on. Without one, or if it fails, the signal has no data. */
export function modelPick<In extends Docket & { symbol: string; asksModel: boolean }>(
  agent: Member,
  strategies: readonly Strategy[],
  model: ModelPort | undefined,
): Pattern<In, string[] | null> {
  const system = `You route a market signal to trading strategies. Pick those worth consulting.\n${strategies.map(({ id, role }) => `${id}: ${role}`).join("\n")}`;
  const schema = z.object({ strategies: z.array(z.enum(strategies.map(({ id }) => id))) });
  const asking = step<In, string[] | null>({
    name: "model-pick",
    agent,
    publishes: USAGE_EVENTS,
    timeoutMs: TIMEOUT_MS,
    onFailure: { fallback: () => null },
    async ask({ symbol, kind, regime, volatility }, call) {
      if (!model) return { error: "No model is set any more" };
      const task = `${SIGNAL_KINDS[kind]}: ${symbol}. Its annual volatility is ${volatility}, and the market is ${regime}.`;
      const { publish, ...answer } = await model.consult(
        "triage",
        { system, task, schema, tools: [], toolBudget: 0 },
        call,
      );
      return "error" in answer ? { error: answer.error, publish } : { output: answer.output.strategies, publish };
    },
  });
  return conditional(
    ({ asksModel }) => asksModel,
    asking,
    mapped(() => null),
  );
}
