import { afterEach, expect, test, vi } from "vitest";
import { exchangeTime, isTradingDay, nextTradingDay, sessionClose, sessionOpen } from "./calendar";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["2024-03-29", false, "Good Friday"],
  ["2021-06-18", true, "Juneteenth was not yet kept"],
  ["2022-06-20", false, "Juneteenth on a Sunday moves to Monday"],
  ["2021-12-31", true, "a Saturday New Year is not made up"],
  ["2021-12-24", false, "a Saturday Christmas is"],
  ["2012-10-30", false, "a hurricane"],
  ["2024-10-14", true, "Columbus Day"],
  ["2024-10-12", false, "a Saturday"],
])("%s trades: %s (%s)", (day, trades) => {
  expect(isTradingDay(day)).toBe(trades);
});

test("the next trading day passes over weekends and closures", () => {
  expect(nextTradingDay("2001-09-10")).toBe("2001-09-17");
  expect(nextTradingDay("2022-12-31")).toBe("2023-01-03");
});

test.each([
  ["2024-03-08", "14:30", "21:00"],
  ["2024-03-11", "13:30", "20:00"],
  ["2024-07-03", "13:30", "17:00"],
  ["2024-11-29", "14:30", "18:00"],
  ["2024-12-24", "14:30", "18:00"],
  ["2024-03-10", "13:30", "20:00"],
  ["1950-01-03", "14:30", "21:00"],
])("the session of %s runs from %s to %s UTC", (day, open, close) => {
  expect([sessionOpen(day), sessionClose(day)]).toEqual([
    Date.parse(`${day}T${open}Z`),
    Date.parse(`${day}T${close}Z`),
  ]);
});

test("exchange time is New York's, also across midnight UTC", () => {
  expect(exchangeTime(Date.parse("2024-01-06T01:05Z"))).toEqual({
    date: "2024-01-05",
    weekday: "fri",
    hour: 20,
    minute: 5,
  });
});

test("no host zone changes a session", async () => {
  const sessionsIn = async (zone) => {
    vi.stubEnv("TZ", zone);
    vi.resetModules();
    const calendar = await import("./calendar");
    const closes = [];
    for (let day = "2009-12-31"; day < "2026"; day = calendar.nextTradingDay(day))
      closes.push(calendar.sessionClose(day));
    return closes;
  };
  const inUtc = await sessionsIn("UTC");
  for (const zone of ["Pacific/Apia", "America/Sao_Paulo", "Asia/Tehran"])
    expect(await sessionsIn(zone)).toEqual(inUtc);
});
