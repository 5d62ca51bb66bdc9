import { expect, test } from "vitest";
import { ModelUsed } from "@/server/agents/usage";
import { DAY_MS } from "@/server/platform/durations";
import { scripted, testDesk } from "@/server/testing/desk";
import { overBudget } from "./model-use";

test("on a paper desk a model's budget holds for the real day, however many trading days pass in it", async () => {
  const t = await testDesk();
  const barred = (standIn) => overBudget(scripted, { standIn }, t.desk.state);
  const [paper, backtest] = [null, { until: null }];
  for (let day = 0; day < 2; day++) {
    expect(barred(paper)).toBeNull();
    t.desk.take({
      publisher: scripted,
      drafts: [ModelUsed.draft({ model: "m", inputTokens: 1, outputTokens: 1, dollars: "2.5" })],
    });
    await t.step();
  }
  await t.restart();
  expect([barred(paper), barred(backtest)]).toEqual([expect.stringContaining("5 dollars"), null]);

  t.clock.now += DAY_MS;
  await t.step();
  expect(barred(paper)).toBeNull();
});
