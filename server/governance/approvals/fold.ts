import { decimal } from "@/server/trading/money";
import type { OpenRequest } from "./requests";
import { tradeDetailOf } from "./trade-request";

/** Trades whose worst-case costs differ by no more than this share are the same request, asked again. */
const NEAR = 0.1;

type Foldable = Pick<OpenRequest, "topic" | "agent" | "title" | "approvers" | "detail"> & { desk: string };

/** What must be equal for two requests to fold, and a trade's size. Sagas and promotions each stand alone. */
function likeness(request: Foldable): { key: string; cost: string } | null {
  const { desk, topic, agent, title, approvers } = request;
  if (topic === "question") return { key: JSON.stringify([desk, agent, title]), cost: "0" };
  if (topic !== "trade") return null;
  const { terms, worstCaseCost } = tradeDetailOf(request);
  return { key: JSON.stringify([desk, agent, terms.symbol, terms.side, approvers]), cost: worstCaseCost };
}

/** Puts each request behind the oldest that is nearly the same. Folding is for the eye: each is still answered alone. */
export function fold<Request extends Foldable>(oldestFirst: readonly Request[]): [Request, ...Request[]][] {
  const groups: [Request, ...Request[]][] = [];
  const leaders = new Map<string, { cost: string; group: Request[] }[]>();
  for (const request of oldestFirst) {
    const like = likeness(request);
    const alike = (like && leaders.get(like.key)) ?? [];
    const leader = alike.find(({ cost }) =>
      decimal(cost)
        .minus(like?.cost ?? 0)
        .abs()
        .lte(decimal(cost).abs().times(NEAR)),
    );
    if (leader) leader.group.push(request);
    else {
      const group: [Request] = [request];
      groups.push(group);
      if (like) leaders.set(like.key, [...alike, { cost: like.cost, group }]);
    }
  }
  return groups;
}
