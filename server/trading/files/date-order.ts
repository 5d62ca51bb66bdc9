import { daysBetween, nextTradingDay, utcDay } from "@/server/trading/market/calendar";
import type { Day } from "@/server/trading/market/rows";

export type DateOrder = "dmy" | "mdy";

/** A date such as 01/02/2024, which only the rest of the file can explain. */
export const YEAR_LAST = /^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4})$/;

export function calendarDay(year: number, month: number, day: number): Day | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 1800 && year < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? utcDay(date.getTime()) : null;
}

export function yearLastDay(text: string, order: DateOrder): Day | null {
  const [, first = 0, second = 0, year = 0] = YEAR_LAST.exec(text)?.map(Number) ?? [];
  return order === "dmy" ? calendarDay(year, second, first) : calendarDay(year, first, second);
}

/** Daily, weekly or monthly, with nothing left out. */
function isEvenlySpaced(days: readonly Day[]): boolean {
  const sorted = [...new Set(days)].sort();
  const steps = sorted.slice(1).map((to, index) => ({ from: sorted[index] ?? to, to }));
  const gapsWithin = (least: number, most: number): boolean =>
    steps.every(({ from, to }) => {
      const gap = daysBetween(from, to);
      return gap >= least && gap <= most;
    });
  const daily = steps.every(({ from, to }) => to <= nextTradingDay(from));
  return steps.length >= 2 && (daily || gapsWithin(6, 8) || gapsWithin(26, 35));
}

/** The order that a file's dates prove, by a day above 12 or else by their spacing. Null if they prove neither. */
export function settleDateOrder(texts: readonly string[]): DateOrder | null {
  const readAs = (order: DateOrder): Day[] => texts.flatMap((text) => yearLastDay(text, order) ?? []);
  const dayFirst = readAs("dmy");
  const monthFirst = readAs("mdy");
  // If each order fails somewhere, the likelier one is taken so that the message points at the odd line out.
  if (dayFirst.length < texts.length || monthFirst.length < texts.length) {
    return dayFirst.length > monthFirst.length ? "dmy" : "mdy";
  }
  if (dayFirst.every((day, index) => day === monthFirst[index])) return "dmy";
  const fitsDayFirst = isEvenlySpaced(dayFirst);
  if (fitsDayFirst === isEvenlySpaced(monthFirst)) return null;
  return fitsDayFirst ? "dmy" : "mdy";
}
