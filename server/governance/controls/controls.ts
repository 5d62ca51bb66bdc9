import { z } from "zod";
import { defineEvent, type PayloadOf } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { MarketOpened } from "@/server/trading/market/events";
import type { Side } from "@/server/trading/orders/terms";
import { isSameSymbol } from "@/server/trading/symbols";

export const controlSchema = z.object({
  /** Left out by a rule, whose control takes the id of this event. */
  id: z.string().optional(),
  mode: z.enum(["halt", "reduce-only"]),
  /** With neither, it covers the whole desk. */
  agent: z.string().optional(),
  symbol: z.string().optional(),
  /** A person's id, `host`, or `rule`. */
  by: z.string(),
  rule: z.object({ id: z.string(), message: z.string() }).optional(),
  /** Further trading days after which it lifts by itself. */
  days: z.int().optional(),
});

const CONTROL = { domain: "control", kind: "action", urgent: true, audit: "control" } as const;

export const ControlImposed = defineEvent({ ...CONTROL, name: "control.imposed", schema: controlSchema });

export const ControlLifted = defineEvent({
  ...CONTROL,
  name: "control.lifted",
  schema: z.object({
    id: z.string(),
    /** People's ids, `stand-in`, or `rule` when its time ran out. */
    by: z.array(z.string()),
    /** Drawdown is measured afresh from here. */
    resetsPeak: z.boolean(),
  }),
});

export type Control = PayloadOf<typeof ControlImposed> & {
  id: string;
  /** Trading days that have opened since it was imposed. */
  age: number;
};

export const controls = defineProjection<{ active: Control[] }>(
  "controls",
  () => ({ active: [] }),
  (on) => [
    on(ControlImposed, ({ active }, { desk, seq, payload }) => {
      active.push({ id: formatId(desk, seq), ...payload, age: 0 });
    }),
    on(ControlLifted, (state, { payload }) => {
      state.active = state.active.filter(({ id }) => id !== payload.id);
    }),
    on(MarketOpened, ({ active }) => {
      for (const control of active) control.age++;
    }),
  ],
);

interface Governed {
  agent: string;
  symbol: string;
  side: Side;
}

export function stops(control: Pick<Control, "mode" | "agent" | "symbol">, { agent, symbol, side }: Governed): boolean {
  const covers = (control.agent ?? agent) === agent && isSameSymbol(control.symbol ?? symbol, symbol);
  return covers && (control.mode === "halt" || side === "buy");
}

/** The strictest control that stops this order. */
export function controlOver(order: Governed, state: StateReader): Control | undefined {
  const stopping = state.read(controls).active.filter((control) => stops(control, order));
  return stopping.find(({ mode }) => mode === "halt") ?? stopping[0];
}

export function deskWideControls(state: StateReader): Control[] {
  return state.read(controls).active.filter(({ agent, symbol }) => !agent && !symbol);
}

export function describeControl({
  mode,
  agent,
  symbol,
  rule,
}: Pick<Control, "mode" | "agent" | "symbol" | "rule">): string {
  const subject = symbol ?? (agent ? `The agent ${agent}` : "The desk");
  return rule?.message ?? `${subject} is ${mode === "halt" ? "halted" : "reduce-only"}.`;
}

export function liftDraft({ id, mode, rule }: Control, by: string[]): ReturnType<typeof ControlLifted.draft> {
  return ControlLifted.draft({ id, by, resetsPeak: mode === "halt" && rule !== undefined });
}
