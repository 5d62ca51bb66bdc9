import { z } from "zod";
import { intentFor, priced } from "@/server/agents/filing";
import { Forecasted } from "@/server/agents/outside/events";
import { chain, type Draft } from "@/server/mesh/event";
import type { Input } from "@/server/mesh/input";
import type { StateReader } from "@/server/mesh/projection";
import type { Blueprint } from "@/server/orchestrator/runtime";
import { messageOf } from "@/server/platform/errors";
import type { Market } from "@/server/trading/market/market";
import { tape } from "@/server/trading/market/tape";
import { cents } from "@/server/trading/money";
import { sideSchema } from "@/server/trading/orders/terms";
import { book, positionIn } from "@/server/trading/portfolio/book";
import { IncidentRaised } from "@/server/transactions/incidents";
import { Intent } from "@/server/transactions/outcomes";
import type { Agent } from "@/server/workspace/agent";
import type { TeamAgent } from "./team-file";

const HISTORY_BARS = 260;

const opinionSchema = z
  .strictObject({
    forecast: z.number().min(0).max(1),
    reason: z.string().max(2_000).optional(),
    order: z
      .strictObject({ side: sideSchema, quantity: z.int().min(1), confidence: z.number().min(0).max(1) })
      .optional(),
  })
  .nullish();

function opinionOn(symbol: string, { consider }: TeamAgent, market: Market, state: StateReader): Draft[] {
  const { date } = state.read(tape);
  const bars = market
    .asOf(date)
    .bars(symbol)
    .last(HISTORY_BARS)
    .map(({ date, open, high, low, close, volume }) => ({ date, open, high, low, close, volume }));
  if (bars.at(-1)?.date !== date) return [];
  const answer = consider({
    symbol,
    date,
    bars,
    held: positionIn(state, symbol)?.quantity ?? "0",
    nav: cents(state.read(book).nav),
  });
  if (answer instanceof Promise) {
    answer.catch(() => {});
    throw new Error("consider must answer at once. Slow work belongs in an outside agent.");
  }
  const { data, error } = opinionSchema.safeParse(answer);
  if (error) throw new Error(z.prettifyError(error));
  if (!data) return [];
  const { order, ...stated } = data;
  const forecast = Forecasted.draft(stated, { subject: symbol });
  if (!order) return [forecast];
  const terms = priced({ symbol, side: order.side, quantity: String(order.quantity) }, state);
  return chain(forecast, intentFor(terms, order.confidence, { key: `${date} ${symbol}` }));
}

/** One failure voids the agent's whole day, since half of it could mean something else. */
function dayOf(own: TeamAgent, publisher: Agent, market: Market, state: StateReader): Input[] {
  try {
    return market.symbols.flatMap((symbol) => {
      const drafts = opinionOn(symbol, own, market, state);
      return drafts.length > 0 ? { publisher, drafts, opens: drafts.length > 1 ? symbol : undefined } : [];
    });
  } catch (error) {
    const incident = {
      title: `${publisher.id} failed, and did nothing that day`,
      detail: messageOf(error).slice(0, 500),
    };
    return [{ publisher, drafts: [IncidentRaised.draft(incident)] }];
  }
}

/** Seats those of a team's agents that ask for this desk. Their orders meet the same gate as any other's. */
export function withTeam(blueprint: Blueprint, team: readonly TeamAgent[], desk: string, market: Market): Blueprint {
  const seated = team
    .filter(({ desks }) => desks.includes(desk))
    .map((own) => {
      const agent: Agent = {
        id: `team-${own.name}`,
        role: own.role,
        version: own.version,
        space: "portfolio",
        clearance: "confidential",
        subscriptions: [],
        publishes: [Forecasted, Intent, IncidentRaised],
      };
      return { own, agent };
    });
  return {
    ...blueprint,
    agents: [...blueprint.agents, ...seated.map(({ agent }) => agent)],
    afterClose: (state) => seated.flatMap(({ own, agent }) => dayOf(own, agent, market, state)),
  };
}
