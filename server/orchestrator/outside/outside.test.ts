import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Forecasted, VotedAhead } from "@/server/agents/outside/events";
import { agentTermsSchema } from "@/server/agents/outside/terms";
import { Resolved } from "@/server/consensus/events";
import { verifyDecision } from "@/server/observability/replay/verify";
import { councilPolicy, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { IncidentRaised } from "@/server/transactions/incidents";
import { loadTeamAgents } from "./team-file";

const agent = "ext-voter";
const terms = agentTermsSchema.parse({ version: "1", space: "intelligence", clearance: "internal", scopes: ["vote"] });
const challenge = { is: "vote", payload: { proposal: "buy", choice: "challenge" } } as const;

/** Challenges every buy each day, until the council has resolved one. */
async function firstBuy(level?: number) {
  const policy = councilPolicy();
  const data = simulateMarket({ symbols: 5, start: "2020-01-01", days: 200, seed: 3, edge: 1 });
  const t = await testDesk({ council: true, data, policy });
  await t.send({ do: "register-agent", agent, by: "host", ...terms });
  if (level !== undefined) await t.send({ do: "set-level", agent, level, granted: true, reason: "For a test" });
  const before = (await t.events()).length;
  for (;;) {
    for (const symbol of t.market.symbols)
      await t.send({ do: "outside", agent, act: challenge, symbol, confidence: 1, takeBy: t.clock.now });
    await t.step();
    const events = (await t.events()).slice(before);
    const resolved = events.filter(Resolved.is).find(({ payload }) => payload.kind === "buy");
    if (!resolved) continue;
    const history = events.filter(
      ({ seq, decision }) => decision === resolved.decision || resolved.causedBy.includes(seq),
    );
    expect(history.filter(VotedAhead.is)).toHaveLength(1);
    expect(verifyDecision(history, () => policy)).toMatchObject({ match: true });
    return resolved.payload;
  }
}

test("a vote cast ahead is on record in shadow, and has weight from L0", async () => {
  const [inShadow, atL0] = [await firstBuy(), await firstBuy(0)];
  expect(inShadow.ballots.map(({ voter }) => voter)).not.toContain(agent);
  expect(atL0.ballots.at(-1)).toMatchObject({ voter: agent, weight: 0.15 });
  expect(atL0.challenged).toBeCloseTo(inShadow.challenged + 0.15);
});

test("an act that the desk takes in late, or from an agent that it does not know, does not count", async () => {
  const t = await testDesk();
  const vote = { do: "outside", agent, act: challenge, symbol: "AAA", takeBy: t.clock.now } as const;
  expect(await t.send(vote)).toMatchObject({ code: "forbidden" });
  await t.send({ do: "register-agent", agent, by: "host", ...terms });
  t.clock.now++;
  expect(await t.send(vote)).toMatchObject({ code: "unavailable" });
});

test("the example team file forecasts, and its order waits for a person at L0", async () => {
  const team = await loadTeamAgents("docs/examples/team-agents.mjs");
  const data = flatMarket({ bar: (symbol, day) => (symbol === "AAA" && day >= 60 ? 112 : 100) });
  const t = await testDesk({ name: "council", team, data });
  expect((await t.payloads(Forecasted)).map(({ forecast }) => forecast)).toEqual([0.55, 0.45]);
  const { agents, orders, openRequests } = t.desk.summary();
  expect(agents.find(({ id }) => id === "team-trend")).toMatchObject({ level: 0, version: "1" });
  expect([openRequests, orders]).toMatchObject([1, [{ agent: "team-trend", quantity: "8" }]]);
  expect(await (await testDesk({ name: "other", team, data })).payloads(Forecasted)).toEqual([]);
});

test("a team's agent that fails raises an incident and stops no desk", async () => {
  const consider = ({ symbol }) => ({ forecast: symbol === "AAA" ? 0.5 : 1.7 });
  const t = await testDesk({ team: [{ name: "odd", version: "1", role: "Errs", desks: ["test"], consider }] });
  expect(await t.payloads(Forecasted)).toEqual([]);
  expect(await t.payloads(IncidentRaised)).toMatchObject([{ detail: expect.stringContaining("forecast") }]);
});

test("a team file that cannot be used is refused with the cause", async ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), "team-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, "bad.mjs"),
    'export default [{ name: "a", version: "1", role: "x", desks: ["council"] }];',
  );
  await expect(loadTeamAgents(join(folder, "bad.mjs"))).rejects.toThrow("0.consider: Expected a function");
  await expect(loadTeamAgents(join(folder, "none.mjs"))).rejects.toThrow("none.mjs, which cannot be used");
});
