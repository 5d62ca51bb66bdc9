import { Scored } from "@/server/agents/council/events";
import { draftsOf } from "@/server/orchestrator/runtime";
import { NewsPublished } from "@/server/trading/market/events";
import { feed } from "@/server/trading/market/replay";
import type { Agent, LocalSubscription } from "@/server/workspace/agent";
import type { TestDesk } from "./desk";
import { toyEvent } from "./runtime";

/** For a test desk's `agents`: the council as it is, but with these scorers always taking these stances. */
export function withStances(stances: Record<string, number>) {
  const fixing = (subscription: LocalSubscription, stance: number): LocalSubscription => ({
    ...subscription,
    handle: (events, context) =>
      draftsOf(subscription.handle(events, context)).map((draft) =>
        draft.type.name === Scored.name ? { ...draft, payload: { stance, forecast: 0.5 } } : draft,
      ),
  });
  return (standard: readonly Agent[]): Agent[] =>
    standard.map((agent) => {
      const stance = stances[agent.id];
      if (stance === undefined) return agent;
      return { ...agent, subscriptions: agent.subscriptions.map((each) => fixing(each as LocalSubscription, stance)) };
    });
}

/** Stores a decision whose first event has `count` children, and returns that event's `seq`. */
export async function wideDecision(desk: TestDesk, count: number): Promise<number> {
  const publisher = { ...feed, ratePerMinute: Infinity };
  const news = NewsPublished.draft({ symbol: "AAA", date: "2021-04-01", source: "wire", sentiment: 0 });
  const Echo = toyEvent("echo");
  const causedBy = desk.desk
    .take({ publisher, opens: "AAA", drafts: [news] })
    .records.slice(0, 1)
    .map(({ event }) => event);
  desk.desk.take({ publisher, causedBy, drafts: Array.from({ length: count }, (_, n) => Echo.draft({ n })) });
  await desk.settle();
  return causedBy[0]?.seq ?? 0;
}
