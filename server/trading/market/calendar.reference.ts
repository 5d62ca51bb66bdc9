import { join } from "node:path";
import { expect, test } from "vitest";
import { readDataFolder } from "@/server/trading/files/read-folder";
import { nextTradingDay } from "./calendar";
import { BENCHMARK } from "./rows";

test("the calendar gives exactly the days on which SPY traded", async () => {
  const { bars } = await readDataFolder(join(process.env.SHARED_DIR, "market"));
  const days = bars.filter((bar) => bar.symbol === BENCHMARK).map((bar) => bar.date);
  expect(days).toHaveLength(1573);
  expect(days.slice(0, -1).map((day) => nextTradingDay(day))).toEqual(days.slice(1));
});
