import { z } from "zod";
import { NO_DISSENT } from "@/server/agents/filing";
import type { Check, Verdict } from "@/server/governance/check";
import { splitChecks } from "@/server/governance/gates/checks";
import { GateChecked } from "@/server/governance/gates/events";
import { policyInForce } from "@/server/governance/gates/policy-in-force";
import { shippedFiles } from "@/server/governance/policy/files";
import { levelSchema, rankOf } from "@/server/governance/trust/autonomy";
import { ViolationRecorded } from "@/server/governance/trust/violations";
import type { DeskEvent } from "@/server/mesh/event";
import { draftsFor, people } from "@/server/orchestrator/commands";
import { blueprintOf } from "@/server/orchestrator/desks/blueprint-of";
import { MAX_ORDER_SHARE, MAX_VIOLATIONS } from "@/server/orchestrator/explorer/names";
import { policySets } from "@/server/orchestrator/policy-set";
import type { Blueprint, Runtime, Saved } from "@/server/orchestrator/runtime";
import { required } from "@/server/platform/errors";
import { Market } from "@/server/trading/market/market";
import { replaySession } from "@/server/trading/market/replay";
import { lastPrice } from "@/server/trading/market/tape";
import { ORDER_INTENT } from "@/server/trading/orders/terms";
import { Funded } from "@/server/trading/portfolio/book";
import { bookkeeper } from "@/server/trading/portfolio/bookkeeper";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { Intent } from "@/server/transactions/outcomes";
import { SAMPLE_COUNCIL, SAMPLE_FEED } from "./sample";
import { extra, SANDBOX, sandbox } from "./sandbox";

export const gateSchema = z.object({
  level: levelSchema,
  /** The order's size, as a share of NAV. */
  share: z.number().min(0.01).max(MAX_ORDER_SHARE),
  confidence: z.number().min(0).max(1),
  halted: z.boolean(),
  /** How many orders beyond its means the agent files first. */
  violations: z.int().min(0).max(MAX_VIOLATIONS),
});

export type GateTrial = z.infer<typeof gateSchema>;

export interface Gated {
  verdict: Verdict;
  /** The checks that code makes, and then the policy's rules. */
  builtIn: Check[];
  rules: Check[];
  violations: number;
  level: number;
  flagged: boolean;
}

const RECKLESS_SHARE = 1.5;
const filer = extra({ id: "filer", space: "portfolio", publishes: [Intent] });

interface Council {
  blueprint: Blueprint;
  saved: Saved;
  symbol: string;
}

/** A council under the shipped policy, in dry run, after the last close of a small simulated market. */
function openCouncil(): Council {
  const market = new Market(simulateMarket(SAMPLE_FEED));
  const shipped = blueprintOf(SAMPLE_COUNCIL, market);
  const blueprint = { ...shipped, agents: [...shipped.agents, filer] };
  const runtime = sandbox(blueprint);
  const policy = policySets("shipped", shippedFiles())({ name: SANDBOX, template: SAMPLE_COUNCIL.template });
  runtime.take({ publisher: people, drafts: draftsFor({ do: "load-policy", ...policy }, runtime.state) });
  runtime.take({ publisher: bookkeeper, drafts: [Funded.draft({ cash: SAMPLE_COUNCIL.startCash })] });
  const { open, close } = replaySession(market, required(market.sessions.at(-1), "trading day"), SAMPLE_FEED.seed);
  for (const input of [open, close]) runtime.take(input);
  return { blueprint, saved: runtime.saved, symbol: required(market.symbols[0], "symbol") };
}

let council: Council | undefined;

/** The policy is shared and not copied, since parsing it again would take longer than all the rest. */
function copyOf({ blueprint, saved }: Council): Runtime {
  const { name } = policyInForce;
  return sandbox(blueprint, { ...saved, state: { ...structuredClone(saved.state), [name]: saved.state[name] } });
}

export function tryGate({ level, share, confidence, halted, violations }: GateTrial): Gated {
  council ??= openCouncil();
  const { symbol } = council;
  const runtime = copyOf(council);
  const command = (given: Parameters<typeof draftsFor>[0]): unknown =>
    runtime.take({ publisher: people, drafts: draftsFor(given, runtime.state) });

  function file(key: string, ofNav: number, sure: number): DeskEvent[] {
    const { price } = required(lastPrice(runtime.state, symbol), "price");
    const quantity = String(Math.floor((Number(SAMPLE_COUNCIL.startCash) * ofNav) / price));
    const action = { symbol, side: "buy", quantity, limitPrice: String(price) };
    const intent = {
      kind: ORDER_INTENT,
      key,
      revision: 0,
      action,
      concerns: [],
      consensus: NO_DISSENT,
    };
    const { records } = runtime.take({
      publisher: filer,
      opens: symbol,
      drafts: [Intent.draft(intent, { confidence: sure })],
    });
    return records.map(({ event }) => event);
  }

  command({ do: "set-level", agent: filer.id, level, granted: false, reason: "For an experiment" });
  const conduct = Array.from({ length: violations }, (_, index) => file(`reckless ${index}`, RECKLESS_SHARE, 1)).flat();
  if (halted) command({ do: "impose", id: "halt", mode: "halt", by: "host" });
  const review = required(file("yours", share, confidence).find(GateChecked.is), "review").payload;
  const { ofRules: rules } = splitChecks(review);
  return {
    verdict: review.verdict,
    rules,
    level: review.filing.level,
    builtIn: review.checks.filter((check) => !rules.includes(check)),
    violations: conduct.filter(ViolationRecorded.is).length,
    flagged: rankOf(filer.id, runtime.state).flagged,
  };
}
