import type { Database } from "@/db/client";
import { SHIPPED_VARIANTS } from "@/server/agents/council/scorers/variants";
import { addDays, exchangeTime } from "@/server/trading/market/calendar";
import { TRADING_DAYS_A_YEAR } from "@/server/trading/market/rows";
import type { Command } from "./commands";
import { type DeskConfig, deskConfigSchema } from "./config";
import { TEMPLATE_NAMES } from "./desks/templates";
import { TRADER_DESKS } from "./desks/traders";
import { enqueue } from "./inbox";
import { createDesk, listDesks } from "./registry";

const SYMBOLS = 12;
const YEARS_OF_DATA = 30;

/** A simulated desk whose last year is played by the stand-in, after which it trades on and people answer. */
export function simulatedDeskConfig(now: number, { seed = 1, symbols = SYMBOLS, edge = 1 } = {}): DeskConfig {
  const today = exchangeTime(now).date;
  return deskConfigSchema.parse({
    // Two years come before its first day, so that analysts have reports and prices to read from the start.
    feed: {
      kind: "simulated",
      symbols,
      start: addDays(today, -3 * 365),
      days: YEARS_OF_DATA * TRADING_DAYS_A_YEAR,
      seed,
      edge,
    },
    from: addDays(today, -365),
    seed,
    standIn: { escalations: "approve", until: addDays(today, -1) },
  });
}

/** A simulated market depends on its dates, and in about one in seven no agent qualifies within the year. Here some do. */
const FIRST_DESK_BEGINS = Date.parse("2027-01-02T15:00Z");

export function firstDeskConfig(): DeskConfig {
  return { ...simulatedDeskConfig(FIRST_DESK_BEGINS), withRecklessAgent: true };
}

export const FIRST_EXPERIMENT: Command = {
  do: "experiment",
  order: { act: "start", scorer: "bear", variants: SHIPPED_VARIANTS.bear?.slice(1) ?? [], alpha: 0.05 },
  by: "host",
};

/** So that no screen of a new install opens empty. */
export async function ensureFirstDesk(db: Database): Promise<void> {
  if ((await listDesks(db)).some(({ kind }) => kind === "paper")) return;
  const config = simulatedDeskConfig(FIRST_DESK_BEGINS);
  await db.transaction(async (tx) => {
    const council = await createDesk(tx, { name: "council", kind: "paper", config: firstDeskConfig() });
    if (council) await enqueue(tx, council, FIRST_EXPERIMENT);
    for (const template of TEMPLATE_NAMES.filter((name) => name in TRADER_DESKS))
      await createDesk(tx, { name: template, kind: "paper", config: { ...config, template } });
  });
}
