import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Limits, recentTrades } from "@/server/agents/traders/brief";
import { conductor, RESEARCHER, TRADER, traderCycle } from "@/server/agents/traders/cycle";
import { CycleDue } from "@/server/agents/traders/events";
import { growth } from "@/server/agents/traders/philosophies/growth";
import { macro } from "@/server/agents/traders/philosophies/macro";
import { parity } from "@/server/agents/traders/philosophies/parity";
import type { Philosophy } from "@/server/agents/traders/philosophies/philosophy";
import { value } from "@/server/agents/traders/philosophies/value";
import { deskWideControls } from "@/server/governance/controls/controls";
import { ALONE_UP_TO } from "@/server/governance/gates/checks";
import { executionMode } from "@/server/governance/gates/mode";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { limitOf } from "@/server/governance/policy/evaluate";
import { levelOf } from "@/server/governance/trust/autonomy";
import type { Input } from "@/server/mesh/input";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { CONTRACTS } from "@/server/orchestrator/contracts";
import { HOUR_MS } from "@/server/platform/durations";
import { CountersignError } from "@/server/platform/errors";
import { settings } from "@/server/platform/settings";
import { daysBetween } from "@/server/trading/market/calendar";
import type { Day } from "@/server/trading/market/rows";
import { tape } from "@/server/trading/market/tape";
import { runningPatterns } from "@/server/transactions/patterns/events";
import { isBackFill, overBudget } from "./model-use";
import type { DeskTemplate } from "./template";

const LIVE_EVERY_MS = 3 * HOUR_MS;
const A_MONDAY = "1970-01-05";

const weekOf = (day: Day): number => Math.floor(daysBetween(A_MONDAY, day) / 7);

const cycle = (by?: string): Input => ({ publisher: conductor, opens: "Portfolio", drafts: [CycleDue.draft({ by })] });

const isHalted = (state: StateReader): boolean => deskWideControls(state).some(({ mode }) => mode === "halt");

const isRunning = (state: StateReader): boolean => Object.keys(state.read(runningPatterns)).length > 0;

const lastCycle = defineProjection(
  "last-cycle",
  () => ({ at: 0 }),
  (on) => [on(CycleDue, (last, { time }) => Object.assign(last, { at: time }))],
);

function limitsOn(state: StateReader): Limits {
  const limit = (rule: string): number | null => limitOf(policiesInForce(state), rule, TRADER) ?? null;
  const level = Math.min(levelOf(TRADER.id, state), CONTRACTS[TRADER.space].ceiling);
  const byLevel = state.read(executionMode).mode === "two-phase" ? 0 : (ALONE_UP_TO[level] ?? 0);
  return {
    perName: limit("name-cap"),
    perSector: limit("sector-cap"),
    names: limit("open-names"),
    orderAlone: Math.min(byLevel, limit("order-size-review") ?? 1),
  };
}

/** A file in the home's `personalities` folder takes the place of the shipped words. */
function inOwnWords(philosophy: Philosophy): Philosophy {
  const path = join(settings().home, "personalities", `${philosophy.id}.md`);
  return existsSync(path) ? { ...philosophy, personality: readFileSync(path, "utf8") } : philosophy;
}

function traderDesk(philosophy: Philosophy): DeskTemplate {
  return {
    title: philosophy.title,
    summary: philosophy.summary,
    filer: TRADER.id,
    // One run, after each week's first close. A halted desk could not act on it, so it pays for none.
    opens(_, state, market) {
      const { date, session } = state.read(tape);
      const isNewWeek = session === 1 || weekOf(date) !== weekOf(market.sessionBefore(date) ?? date);
      return isNewWeek && !isHalted(state) ? [cycle()] : [];
    },
    dueLive(state, now) {
      const isDue = now - state.read(lastCycle).at >= LIVE_EVERY_MS;
      return isDue && !isHalted(state) && !isRunning(state) ? cycle() : undefined;
    },
    onDemand(by, state) {
      if (state.read(tape).session === 0) throw new CountersignError("conflict", "This desk has seen no prices yet.");
      if (isHalted(state)) throw new CountersignError("conflict", "This desk is halted.");
      if (isRunning(state)) throw new CountersignError("conflict", "A run is already under way on this desk.");
      return cycle(by);
    },
    build: (gate, { config, market, model }) => ({
      agents: traderCycle({
        philosophy: model ? inOwnWords(philosophy) : philosophy,
        market,
        model,
        objection: gate.objectionFor({ id: TRADER.id, space: TRADER.space }),
        terms: (state) => ({
          limits: limitsOn(state),
          isReplay: config.feed.kind !== "live",
          mayUseModel: !isBackFill(config, state),
          barred: overBudget(RESEARCHER, config, state) ?? overBudget(TRADER, config, state),
        }),
      }),
      projections: [recentTrades, lastCycle],
    }),
  };
}

export const TRADER_DESKS = {
  value: traderDesk(value),
  macro: traderDesk(macro),
  parity: traderDesk(parity),
  growth: traderDesk(growth),
};
