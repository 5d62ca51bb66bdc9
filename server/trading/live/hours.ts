import { MINUTE_MS } from "@/server/platform/durations";
import {
  addDays,
  exchangeTime,
  isTradingDay,
  nextTradingDay,
  sessionClose,
  sessionOpen,
  utcDay,
} from "@/server/trading/market/calendar";
import type { Day } from "@/server/trading/market/rows";

/** When a market trades. Times are in epoch milliseconds. */
export interface Hours {
  /** The latest trading day that has opened. */
  dayAt(time: number): Day;
  close(day: Day): number;
  before(day: Day): Day;
  after(day: Day): Day;
  /** How long after the close a day's bars can be had. */
  barsLagMs: number;
}

function tradingDayBefore(day: Day): Day {
  const before = addDays(day, -1);
  return isTradingDay(before) ? before : tradingDayBefore(before);
}

export const NYSE_HOURS: Hours = {
  dayAt(time) {
    const { date } = exchangeTime(time);
    return isTradingDay(date) && time >= sessionOpen(date) ? date : tradingDayBefore(date);
  },
  close: sessionClose,
  before: tradingDayBefore,
  after: nextTradingDay,
  barsLagMs: 20 * MINUTE_MS,
};

/** Every day trades, from midnight UTC to midnight. */
const ROUND_THE_CLOCK: Hours = {
  dayAt: utcDay,
  close: (day) => Date.parse(addDays(day, 1)),
  before: (day) => addDays(day, -1),
  after: (day) => addDays(day, 1),
  barsLagMs: 0,
};

export function hoursOf(service: string): Hours {
  return service === "alpaca" ? NYSE_HOURS : ROUND_THE_CLOCK;
}

export function isOpen(hours: Hours, time: number): boolean {
  return time < hours.close(hours.dayAt(time));
}

/** How far the calendar has got. A live desk reads its history anew whenever this changes. */
export interface Edition {
  today: Day;
  /** The last day whose bars are final. */
  closed: Day;
}

export function editionAt(hours: Hours, time: number): Edition {
  const today = hours.dayAt(time);
  return { today, closed: time >= hours.close(today) + hours.barsLagMs ? today : hours.before(today) };
}
