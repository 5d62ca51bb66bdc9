import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { z } from "zod";
import { runBacktest } from "@/server/orchestrator/backtest";
import { deskOn, market, withTraderDesks } from "@/server/testing/trader-desk";
import { trajectorySchema, trajectoryText } from "./trajectory";

withTraderDesks();

test("the published schema is the one in use", async () => {
  const published = await import("@/docs/trajectory.schema.json");
  expect(published.default).toEqual(z.toJSONSchema(trajectorySchema));
});

test("a trajectory has each bar's votes and the tokens of a model that used a tool", async () => {
  const script = ({ turn }) =>
    turn === 0
      ? { tools: [["get_prices", { tickers: ["AAA"] }]] }
      : { option: "buy", confidence: 0.9, reason: "Cheap" };
  const { db, desk } = await deskOn(script, {
    config: { template: "swarm" },
    env: { COUNTERSIGN_MODEL_COUNCIL: "reasoner" },
  });
  await runBacktest(db, desk, market);
  const { bars } = trajectorySchema.parse(JSON.parse(await text(await trajectoryText(db, desk, "confidential"))));
  expect(bars).toHaveLength(4);
  expect(bars[0]).toMatchObject({
    aggregation: { winner: "hold" },
    risk: null,
    usage: { inputTokens: 2_000, outputTokens: 200 },
  });
  expect(bars[0].votes.at(-1)).toMatchObject({ voter: "reasoner", option: "buy", reason: "Cheap", late: false });
  await expect(trajectoryText(db, desk, "internal")).rejects.toThrow("confidential clearance");
});
