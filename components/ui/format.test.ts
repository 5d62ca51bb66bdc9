import { expect, test } from "vitest";
import { formatDate, formatDateTime, formatMoney, formatNumber, formatPercent, formatUtc } from "./format";

test("money keeps every digit of a decimal string", () => {
  expect(formatMoney("9007199254740993.01")).toBe("$9,007,199,254,740,993.01");
  expect(formatMoney("129.0245", { digits: 4 })).toBe("$129.0245");
});

test("a gain takes a plus when asked, a loss a minus, and what rounds to zero neither", () => {
  expect(formatMoney("12.5", { signed: true })).toBe("+$12.50");
  expect(formatPercent(-0.0234)).toBe("−2.3%");
  expect(formatPercent(-0.00001, { signed: true })).toBe("0.0%");
  expect(formatNumber(-0.0001, { digits: 2 })).toBe("0.00");
});

test("instants follow the exchange's clock through summer time", () => {
  expect(formatDateTime("2020-01-02T21:00:00Z")).toBe("Jan 2, 2020, 16:00 ET");
  expect(formatDateTime("2020-07-02T20:00:00Z")).toBe("Jul 2, 2020, 16:00 ET");
  expect(formatUtc("2020-07-02T20:00:00Z")).toBe("2020-07-02 20:00:00 UTC");
});

test("a trading day stays on its date", () => {
  expect(formatDate("2020-03-02")).toBe("Mar 2, 2020");
  expect(formatDate("2020-03-02T00:00:00Z")).toBe("Mar 1, 2020");
});
