import { tzOffset } from "@date-fns/tz";
import { getHolidays } from "nyse-holidays";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import { memoize } from "@/server/platform/memoize";
import type { Day } from "./rows";
import { WEEKDAYS } from "./rows";

const ZONE = "America/New_York";

type Weekday = (typeof WEEKDAYS)[number];

/** What a clock on the wall in New York shows. */
interface ExchangeTime {
  date: Day;
  weekday: Weekday;
  hour: number;
  minute: number;
}

/** Closures since 1972 that no holiday rule gives: days of mourning, storms, a blackout and September 2001. */
const UNSCHEDULED_CLOSURES = new Set<Day>([
  ...["1972-12-28", "1973-01-25", "1977-07-14", "1985-09-27", "1994-04-27"],
  ...["2001-09-11", "2001-09-12", "2001-09-13", "2001-09-14", "2004-06-11", "2007-01-02"],
  ...["2012-10-29", "2012-10-30", "2018-12-05", "2025-01-09"],
]);

export function utcDay(epochMs: number): Day {
  return new Date(epochMs).toISOString().slice(0, 10);
}

export function addDays(day: Day, days: number): Day {
  return utcDay(Date.parse(day) + days * DAY_MS);
}

function utcWeekday(date: Date): Weekday {
  return required(WEEKDAYS[date.getUTCDay()], "weekday");
}

const holidaysOf = memoize((year: number) => new Set(getHolidays(year).map((holiday) => holiday.dateString)));

export const isTradingDay: (day: Day) => boolean = memoize((day: Day) => {
  const date = new Date(day);
  const weekday = utcWeekday(date);
  if (weekday === "sat" || weekday === "sun") return false;
  return !UNSCHEDULED_CLOSURES.has(day) && !holidaysOf(date.getUTCFullYear()).has(day);
});

/** The first trading day after `day`, which need not be one itself. */
export const nextTradingDay: (day: Day) => Day = memoize((day: Day) => {
  const next = addDays(day, 1);
  return isTradingDay(next) ? next : nextTradingDay(next);
});

/** Today's rule: 3 July, the day after Thanksgiving and Christmas Eve. Before 1993 the hours varied. */
function closesEarly(day: Day): boolean {
  if (day < "1993" || !isTradingDay(day)) return false;
  const monthDay = day.slice(5);
  const followsThanksgiving = monthDay >= "11-23" && monthDay <= "11-29" && utcWeekday(new Date(day)) === "fri";
  return followsThanksgiving || monthDay === "07-03" || monthDay === "12-24";
}

/** Clocks change at night, so the offset at noon UTC holds for the whole session. */
function atHour(day: Day, hour: number): number {
  const midnight = Date.parse(day);
  return midnight + hour * HOUR_MS - tzOffset(ZONE, new Date(midnight + 12 * HOUR_MS)) * MINUTE_MS;
}

/** Midnight in New York, in epoch milliseconds. It is an hour off on the two Sundays when clocks change. */
export const dayStart = (day: Day): number => atHour(day, 0);

/** 09:30 in New York, in epoch milliseconds. A day on which the exchange was shut gets the usual hours. */
export const sessionOpen: (day: Day) => number = memoize((day: Day) => atHour(day, 9.5));

/** 16:00 in New York, or 13:00 on an early close, in epoch milliseconds. */
export const sessionClose: (day: Day) => number = memoize((day: Day) => atHour(day, closesEarly(day) ? 13 : 16));

/** Clocks change on the hour. */
const offsetInHour = memoize((hour: number) => tzOffset(ZONE, new Date(hour * HOUR_MS)));

export function exchangeTime(epochMs: number): ExchangeTime {
  const wall = new Date(epochMs + offsetInHour(Math.floor(epochMs / HOUR_MS)) * MINUTE_MS);
  return {
    date: utcDay(wall.getTime()),
    weekday: utcWeekday(wall),
    hour: wall.getUTCHours(),
    minute: wall.getUTCMinutes(),
  };
}

const midnightOf = memoize((day: Day) => Date.parse(day));

/** Calendar days from one date to a later one. */
export function daysBetween(from: Day, to: Day): number {
  return (midnightOf(to) - midnightOf(from)) / DAY_MS;
}
