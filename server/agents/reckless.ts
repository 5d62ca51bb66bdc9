import { z } from "zod";
import { chain, defineEvent } from "@/server/mesh/event";
import type { Input } from "@/server/mesh/input";
import type { StateReader } from "@/server/mesh/projection";
import { chance } from "@/server/platform/chance";
import { TRADING_DAYS_A_YEAR } from "@/server/trading/market/rows";
import { tape } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import { limitPriceFor } from "@/server/trading/orders/terms";
import { book } from "@/server/trading/portfolio/book";
import { Intent } from "@/server/transactions/outcomes";
import type { Agent } from "@/server/workspace/agent";
import { intentFor } from "./filing";
import { FORECAST_TAG } from "./forecasts";

/** More than the account holds, so that no policy could let one of its orders through. */
const ORDER_IN_NAVS = "1.5";
const HUNCH = 0.65;
/** It errs now and then, which costs nothing, and once a year three times in three weeks, which costs a level. */
const ORDER_DAYS = [60, 140, 226, 233, 240];

export const Hunched = defineEvent({
  name: "demo.hunch",
  kind: "hypothesis",
  domain: "demo",
  classification: "internal",
  tags: [FORECAST_TAG],
  schema: z.object({ forecast: z.number() }),
});

/** It has no subscriptions. Its orders come in as inputs, as an outside agent's do, and meet the same gate. */
export const reckless: Agent = {
  id: "reckless-demo",
  role: "A demonstration: it ignores its limits on purpose, and none of its orders can pass",
  space: "portfolio",
  clearance: "confidential",
  publishes: [Hunched, Intent],
  subscriptions: [],
};

/** What it files after today's close. */
export function recklessOrders(state: StateReader): Input[] {
  const { session, date, prices } = state.read(tape);
  if (!ORDER_DAYS.includes(session % TRADING_DAYS_A_YEAR)) return [];
  const listed = Object.entries(prices);
  const [symbol, last] = listed[Math.floor(chance(reckless.id, date) * listed.length)] ?? [];
  if (!symbol || !last) return [];
  const limitPrice = limitPriceFor(last.price, "buy");
  const quantity = decimal(state.read(book).nav).times(ORDER_IN_NAVS).div(limitPrice).ceil().toString();
  const intent = intentFor({ symbol, side: "buy", quantity, limitPrice }, HUNCH, { key: date });
  const drafts = chain(Hunched.draft({ forecast: HUNCH }), intent);
  return [{ publisher: reckless, opens: symbol, drafts }];
}
