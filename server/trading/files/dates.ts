import { DAY_MS, MINUTE_MS } from "@/server/platform/durations";
import type { Day } from "@/server/trading/market/rows";
import { calendarDay, type DateOrder, YEAR_LAST, yearLastDay } from "./date-order";

export interface Stamp {
  /** The date as the file writes it, whatever the zone. */
  day: Day;
  /** Epoch milliseconds. A time with no zone counts as UTC. */
  time: number;
  /** Whether the file gives a time other than midnight. */
  timed: boolean;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$|^(\d{4})(\d\d)(\d\d)$/;
const DAY_THEN_NAME = /^(?<day>\d{1,2})[-/. ]*(?<name>[a-z]{3,9})[-/., ]*(?<year>\d{4})$/i;
const NAME_THEN_DAY = /^(?<name>[a-z]{3,9})[-/. ]*(?<day>\d{1,2})[-/., ]+(?<year>\d{4})$/i;
const CLOCK = /[T ](\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AP]M)? ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)?$/i;
const SPREADSHEET_SERIAL = /^\d{5}(?:\.\d+)?$/;
const SPREADSHEET_DAY_ZERO = Date.UTC(1899, 11, 30);
const EPOCH = /^-?\d+(?:\.0+)?$/;

export function withoutClock(cell: string): string {
  return cell.replace(CLOCK, "").replace(/[, ]+$/, "");
}

/** Milliseconds since midnight, and the zone's offset. Null for a time that no clock shows. */
function parseClock(cell: string): { wallMs: number; offsetMs: number } | null {
  const [, hours = 0, minutes = 0, seconds = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = CLOCK.exec(cell) ?? [];
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) >= 60) return null;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : Number(hours);
  return {
    wallMs: Math.round(((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000),
    offsetMs: (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * MINUTE_MS,
  };
}

function parseDay(text: string, order: () => DateOrder): Day | null {
  if (YEAR_LAST.test(text)) return yearLastDay(text, order());
  const [year, month = 0, day = 0] = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean).map(Number) ?? [];
  if (year !== undefined) return calendarDay(year, month, day);
  const named = (DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))?.groups;
  if (!named?.name) return null;
  const name = named.name.toLowerCase();
  return calendarDay(Number(named.year), MONTHS.findIndex((full) => full.startsWith(name)) + 1, Number(named.day));
}

/** Reads the dates of one file. Rows of one day share one string, which saves both parsing and memory. */
export class DateReader {
  private readonly midnights = new Map<string | number, Stamp>();
  /** An epoch near 1970 is short enough to pass for another spelling, so one that was seen before decides. */
  private sawEpoch = false;

  /** `order` is asked only when a date needs it. */
  constructor(private readonly order: () => DateOrder) {}

  read(cell: string): Stamp | null {
    const known = this.midnights.get(cell);
    if (known) return known;
    if (EPOCH.test(cell) && (this.sawEpoch || Math.abs(Number(cell)) >= 1e8)) return this.readEpoch(Number(cell));
    if (SPREADSHEET_SERIAL.test(cell)) return this.at(SPREADSHEET_DAY_ZERO + Math.round(Number(cell) * 86_400) * 1000);
    const text = withoutClock(cell);
    const midnight = this.midnight(text, () => parseDay(text.normalize("NFKC"), this.order));
    const clock = parseClock(cell);
    if (!midnight || !clock) return null;
    return { day: midnight.day, time: midnight.time + clock.wallMs - clock.offsetMs, timed: clock.wallMs > 0 };
  }

  /** Seconds, milliseconds, microseconds or nanoseconds, told apart by size. */
  private readEpoch(value: number): Stamp | null {
    this.sawEpoch = true;
    const size = Math.abs(value);
    if (size < 1e11) return this.at(value * 1000);
    return this.at(Math.round(value / (size < 1e14 ? 1 : size < 1e17 ? 1e3 : 1e6)));
  }

  private at(time: number): Stamp | null {
    const midnight = this.midnight(Math.floor(time / DAY_MS), () => {
      const date = new Date(time);
      return calendarDay(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate());
    });
    return midnight && { day: midnight.day, time, timed: time !== midnight.time };
  }

  private midnight(key: string | number, parse: () => Day | null): Stamp | null {
    const known = this.midnights.get(key);
    if (known) return known;
    const day = parse();
    if (day === null) return null;
    const stamp = { day, time: Date.parse(day), timed: false };
    this.midnights.set(key, stamp);
    return stamp;
  }
}
