import { tz } from "@date-fns/tz";
import { format } from "date-fns";
import { formatNumber, formatPercent } from "@/server/platform/figures";

export {
  formatCount,
  formatLabel,
  formatList,
  formatMoney,
  formatNumber,
  formatPercent,
} from "@/server/platform/figures";

// Fixed zones, so that the server and every browser print the same text.
const EXCHANGE = tz("America/New_York");
const UTC = tz("UTC");

export type Instant = Date | number | string;

/** A trading day such as `2020-03-02` names a date, not an instant, so no zone may move it. */
export function formatDate(value: Instant): string {
  const isDay = typeof value === "string" && !value.includes(":");
  return format(new Date(value), "MMM d, yyyy", { in: isDay ? UTC : EXCHANGE });
}

export function formatTime(value: Instant): string {
  return format(new Date(value), "HH:mm:ss 'ET'", { in: EXCHANGE });
}

export function formatDateTime(value: Instant): string {
  return format(new Date(value), "MMM d, yyyy, HH:mm 'ET'", { in: EXCHANGE });
}

export function formatUtc(value: Instant): string {
  return format(new Date(value), "yyyy-MM-dd HH:mm:ss 'UTC'", { in: UTC });
}

export function formatLatency(ms: number): string {
  if (ms >= 1_000) return `${formatNumber(ms / 1_000, { digits: 1 })} s`;
  if (ms > 0 && ms < 1) return `${formatNumber(ms * 1_000, { digits: 0 })} µs`;
  return `${formatNumber(ms, { digits: Number.isInteger(ms) ? 0 : 1 })} ms`;
}

/** A share in whole percent. */
export function formatShare(share: number): string {
  return formatPercent(share, { digits: 0 });
}

/** `aboveMean50` becomes `above mean 50`. */
export function spelledOut(key: string): string {
  return key.replaceAll(/(?<=[a-z])(?=[A-Z\d])|_/g, " ").toLowerCase();
}
