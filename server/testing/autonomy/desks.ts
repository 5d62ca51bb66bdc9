import { Recalled, Scored } from "@/server/agents/council/events";
import { forecastFrom } from "@/server/agents/council/scorers/calibration";
import { isScorer } from "@/server/agents/council/scorers/stances";
import { doubts } from "@/server/consensus/doubts";
import { APPROVE, openRequests } from "@/server/governance/approvals/requests";
import { trackRecords, trustOf } from "@/server/governance/trust/trust";
import { chance } from "@/server/platform/chance";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { councilPolicy, type TestDesk, type TestDeskOptions, testDesk } from "@/server/testing/desk";
import { tape } from "@/server/trading/market/tape";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { type Agent, on } from "@/server/workspace/agent";

interface World {
  seed: number;
  symbols?: number;
  days?: number;
  edge?: number;
}

/** The whole council on the market that `market generate` writes, with a stand-in for trades. */
export function simulatedCouncil({ seed, symbols = 20, days = 4 * 252, edge = 1 }: World, options?: TestDeskOptions) {
  return testDesk({
    data: simulateMarket({ symbols, start: "2015-01-01", days, seed, edge }),
    config: { seed, standIn: { escalations: "approve", until: null } },
    council: true,
    firstDay: 0,
    policy: councilPolicy(),
    ...options,
  });
}

/** The trading days that it took, or null if the data ran out first. */
export async function stepUntil(t: TestDesk, isDone: () => unknown): Promise<number | null> {
  for (let days = 0; ; days++) {
    if (isDone()) return days;
    if (!t.desk.nextDay) return null;
    await t.step();
  }
}

export function openPetition(t: TestDesk, agent: string) {
  return openRequests(t.desk.state).find((request) => request.topic === "promotion" && request.agent === agent);
}

export function answerPetition(t: TestDesk, agent: string, by: string, choice = APPROVE) {
  const { ref } = required(openPetition(t, agent), "petition");
  return t.send({ do: "answer", request: ref.seq, shown: ref.hash, by, choice });
}

export async function daysToEligibility(world: World): Promise<number | null> {
  const t = await simulatedCouncil(world);
  const { agents } = t.desk.state.read(trackRecords);
  return stepUntil(t, () => Object.entries(agents).some(([id, { eligible }]) => isScorer(id) && eligible));
}

/** From the trading day `after`, its stance is a random number. It goes on turning that into a forecast as it has learned to. */
function switchedOff(scorer: Agent, after: number): Agent {
  const subscriptions = scorer.subscriptions.map((own) =>
    own.mode === "remote" || !own.types.includes(Recalled)
      ? own
      : on(Recalled, (recalled, context) => {
          if (context.state.read(tape).session <= after) return own.handle([recalled], context);
          const stance = round(chance("stance", recalled.seq));
          return Scored.draft({ stance, forecast: forecastFrom(stance, scorer.id, context.state) });
        }),
  );
  return { ...scorer, subscriptions };
}

/** Switches the bull's skill off after `after` trading days, and counts the days to each consequence. */
export async function afterSwitchOff(world: World, after = 252) {
  const t = await simulatedCouncil(world, {
    agents: (standard) => standard.map((agent) => (agent.id === "bull" ? switchedOff(agent, after) : agent)),
  });
  const { state } = t.desk;
  const isChallenged = () => "bull" in state.read(doubts).voters;
  await t.step(after - 1);
  const before = { trust: trustOf("bull", state), isChallenged: isChallenged() };
  const days: { toDistrust?: number; toChallenge?: number } = {};
  await stepUntil(t, () => {
    const since = state.read(tape).session - after;
    if (trustOf("bull", state) < 0.5) days.toDistrust ??= since;
    if (isChallenged()) days.toChallenge ??= since;
    return days.toDistrust !== undefined && days.toChallenge !== undefined;
  });
  return { t, before, ...days };
}
