import type { ModelPort } from "@/server/agents/models/port";
import { ballotOf, type Franchise } from "@/server/agents/opinions";
import { Polled } from "@/server/consensus/events";
import { tallyPoll } from "@/server/consensus/tally";
import { chain, type Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { changeOver } from "@/server/trading/market/figures";
import type { Market, MarketAccess } from "@/server/trading/market/market";
import { regimeOf } from "@/server/trading/market/regime";
import { rulesFor } from "@/server/trading/market/tape";
import { sideSchema } from "@/server/trading/orders/terms";
import { volatilityOf } from "@/server/trading/portfolio/risk-figures";
import { DecisionClosed } from "@/server/transactions/decisions";
import { composition } from "@/server/transactions/patterns/composition";
import { member, type Pattern } from "@/server/transactions/patterns/pattern";
import { type Gathered, keeping, sequence, step } from "@/server/transactions/patterns/patterns";
import { supervisor } from "@/server/transactions/patterns/supervisor";
import type { Agent } from "@/server/workspace/agent";
import { attestor } from "./attestor";
import { evaluation, type Situation, situationOf } from "./evaluation";
import { Graded, SignalSpotted, Triaged } from "./events";
import { executor, humanGate } from "./human-gate";
import { modelPick } from "./model-pick";
import { arenaRecords } from "./records";
import { assess, type Contest, type RiskPorts } from "./risk";
import { joltOf, scout } from "./scout";
import type { Strategy } from "./strategies/strategy";
import { type Docket, triage } from "./triage";
import { campOf, HEAD_COUNT, type Vote } from "./votes";

export const TRIAGE = member(
  "triage",
  "research",
  "Scores each strategy for a signal, and calls on those that suit it",
);
const TELLER = member("arena-teller", "intelligence", "Has the strategies' votes counted, instrument by instrument");
const ASSESSOR = member("arena-risk", "risk", "Fits each winning side to the limits, and grades its risk in money");

interface ArenaPorts extends RiskPorts {
  strategies: readonly Strategy[];
  market: Market;
  today: MarketAccess;
  model: ModelPort | undefined;
  asksModel(state: StateReader): boolean;
  trust(strategy: string, state: StateReader): number | null;
  franchise: Franchise;
}

type Start = Docket & Situation & { asksModel: boolean };
/** The routing score of each selected strategy. */
type Plan = Record<string, number>;
type Evaluated = Start & { plan: Plan; work: Gathered<Vote[]> };

function vote({ franchise }: ArenaPorts): Pattern<Evaluated, Contest[]> {
  return step({
    name: "vote",
    agent: TELLER,
    publishes: [Polled],
    run({ symbol: signalled, plan, work: { outputs, failures } }, { state }) {
      const all = Object.entries(outputs).flatMap(([voter, votes]) => votes.map((cast) => ({ ...cast, voter })));
      const polls = [...new Set([signalled, ...all.map(({ symbol }) => symbol)])].map((symbol) => {
        const votes = all.filter((cast) => cast.symbol === symbol && franchise(cast.voter, state) > 0);
        const poll = tallyPoll(
          votes.map((cast) => ballotOf(cast.voter, cast, 1)),
          HEAD_COUNT,
        );
        const camps = sideSchema.options
          .filter((side) => poll.leaders.includes(side))
          .map((side) => campOf(side, votes, plan, rulesFor(state, symbol)?.lot));
        return { poll, contest: { symbol, deadlocked: poll.result === "DEADLOCKED", camps } };
      });
      return {
        output: polls.map(({ contest }) => contest).filter(({ camps }) => camps.length > 0),
        // Chained, so that a decision that branches off descends from its own count.
        publish: chain(
          ...polls.map(({ poll, contest }) =>
            Polled.draft({ ...poll, rule: HEAD_COUNT, failures }, { subject: contest.symbol }),
          ),
        ),
      };
    },
  });
}

function noTrade({ plan, work: { outputs, failures } }: Evaluated): Draft {
  if (Object.keys(plan).length === 0)
    return DecisionClosed.draft({ result: "no-quorum", reason: "No strategy was selected" });
  return Object.keys(outputs).length === 0
    ? DecisionClosed.draft({
        result: "agent-failed",
        reason: `Every strategy failed: ${Object.keys(failures).join(", ")}`,
      })
    : DecisionClosed.draft({ result: "no-signal", reason: "The strategies did not vote to trade it" });
}

/** The signal's instrument stays in the run's decision, and each other one branches off, so that none waits for another. */
function risk(ports: ArenaPorts): Pattern<Evaluated & { contests: Contest[] }, null> {
  return step({
    name: "risk",
    agent: ASSESSOR,
    publishes: [Graded, DecisionClosed],
    run(run, context) {
      const { symbol, regime, setup, contests } = run;
      const publish = contests.flatMap((contest): Draft[] => {
        const motion = assess(contest, ports, context);
        const branches = contest.symbol !== symbol;
        if (typeof motion !== "string")
          return [Graded.draft({ ...motion, regime, setup }, { subject: contest.symbol, branches })];
        return branches ? [] : [DecisionClosed.draft({ result: "no-room", reason: motion })];
      });
      return {
        output: null,
        publish: contests.some((contest) => contest.symbol === symbol) ? publish : [...publish, noTrade(run)],
      };
    },
  });
}

/** Triage, evaluation, the vote and risk are one composition. The human gate and execution take each instrument from there. */
export function arenaAgents(ports: ArenaPorts): Agent[] {
  const { strategies, today, model } = ports;
  const routing = step<Start & { picks: string[] | null }, Plan>({
    name: "triage",
    agent: TRIAGE,
    publishes: [Triaged],
    run(run, { state }) {
      const evidence = {
        records: state.read(arenaRecords).strategies,
        picks: run.picks,
        trust: (id: string) => ports.trust(id, state),
      };
      const routes = triage(strategies, run, evidence);
      return {
        output: Object.fromEntries(
          routes.filter(({ selected }) => selected).map(({ strategy, score }) => [strategy, score]),
        ),
        publish: [Triaged.draft({ kind: run.kind, regime: run.regime, routes })],
      };
    },
  });
  const evaluated = supervisor<Start, Plan, Vote[]>({
    plan: sequence([keeping("picks", modelPick<Start>(TRIAGE, strategies, model)), routing]),
    assigned: Object.keys,
    workers: Object.fromEntries(strategies.map((strategy) => [strategy.id, evaluation(strategy, ports.market, today)])),
  });
  const run = composition({
    name: "arena",
    conductor: member("arena", "research", "Starts a run on each signal, and hands its steps on"),
    trigger: SignalSpotted,
    input({ subject, payload: { kind } }, { state }): Start {
      const [symbol, view] = [required(subject, "subject"), today(state)];
      const volatility = round(volatilityOf(view, symbol));
      // Scaled so that a usual difference is about 1 on every axis.
      const setup = [joltOf(view, symbol) / 2, (changeOver(view, symbol, 60) ?? 0) / 0.1, volatility / 0.1];
      return {
        ...situationOf(symbol, state),
        kind,
        volatility,
        regime: regimeOf(view),
        setup: setup.map((axis) => round(axis, 2)),
        asksModel: ports.asksModel(state),
      };
    },
    pattern: sequence([evaluated, keeping("contests", vote(ports)), risk(ports)]),
  });
  return [scout(today), ...run, humanGate, executor, attestor(today)];
}
