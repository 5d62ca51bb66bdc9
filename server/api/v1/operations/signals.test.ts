import { afterAll, expect, test } from "vitest";
import { Triaged } from "@/server/agents/arena/events";
import { namesOrErased } from "@/server/auth/people";
import { openRequests } from "@/server/governance/approvals/requests";
import { decisionGraph } from "@/server/observability/graph/decision-graph";
import { testDatabase } from "@/server/testing/database";
import { flatMarket } from "@/server/testing/market";
import { staffedDesk } from "@/server/testing/operators";
import { startApi } from "@/server/testing/outside";
import { addPerson } from "@/server/testing/people";
import { Intent } from "@/server/transactions/outcomes";

const { db, drop } = await testDatabase();
const api = await startApi(db);
afterAll(async () => {
  api.close();
  await drop();
});

const deskOf = (template) => staffedDesk(db, { council: true, config: { template } });

test("the same trigger sent twice runs once", async () => {
  const desk = await deskOf("arena");
  const { call } = await api.join(desk);
  const trigger = (symbol) => call("/arena/runs", { symbol }, { "idempotency-key": "first" });
  expect(await trigger("ZZZ")).toMatchObject({ status: 400, error: expect.stringContaining("no price for ZZZ") });
  const [one, two] = [await trigger("AAA"), await trigger("AAA")];
  expect([one.status, two.decision, (await trigger("BBB")).status]).toEqual([200, one.decision, 409]);
  expect(await desk.payloads(Triaged)).toHaveLength(1);
  const graph = await decisionGraph(
    db,
    { clearance: "confidential", namesOf: (ids) => namesOrErased(db, ids) },
    one.decision,
  );
  expect(JSON.stringify(graph)).toContain("By ext-quant");
  expect((await call("/swarm/signals", { symbol: "AAA", side: "buy", idempotencyKey: "second" })).status).toBe(409);
});

test("an operator breaks a deadlock from the queue", async () => {
  // A fall of 15% has mean reversion buy, while the defensive strategy holds.
  const data = flatMarket({
    bar: (symbol, day) => 100 + 5 * Math.sin(day) - (symbol === "AAA" && day === 60 ? 15 : 0),
  });
  const desk = await staffedDesk(db, { council: true, data, config: { template: "arena" } });
  const operator = await addPerson(db, "operator", ["operator"], "confidential");
  const [{ id, hash, title }] = await desk.waiting(operator);
  expect(title).toContain("vote on AAA is tied");
  await desk.answer(operator, { id, hash, choice: openRequests(desk.desk.state)[0].options[0] });
  expect((await desk.payloads(Intent)).map(({ action }) => `${action.side} ${action.symbol}`)).toContain("buy AAA");
});

test("a signal is injected, and shows in the statistics beside the paged trajectory", async () => {
  const desk = await deskOf("swarm");
  const { call } = await api.join(desk);
  const buy = { symbol: "AAA", side: "buy", idempotencyKey: "first" };
  expect(await call("/swarm/signals", buy)).toMatchObject({ status: 403, error: expect.stringContaining("needs L2") });
  await desk.send({ do: "set-level", agent: "ext-quant", level: 2, granted: true, reason: "For a test" });
  expect((await call("/swarm/signals", buy)).status).toBe(200);
  await desk.send({ do: "impose", id: "one", mode: "halt", agent: "ext-quant", by: "host" });
  expect((await call("/swarm/signals", { ...buy, symbol: "BBB", idempotencyKey: "second" })).status).toBe(403);
  expect(await call("/statistics")).toMatchObject({ injected: { buy: 1 }, votes: { hold: 2 }, verdicts: { allow: 1 } });
  const first = await call("/swarm/trajectory?limit=1");
  const rest = await call(`/swarm/trajectory?after=${first.next}`);
  expect([[...first.bars, ...rest.bars].map(({ symbol }) => symbol).sort(), rest.next]).toEqual([["AAA", "BBB"], null]);

  const reader = await api.join(desk, { name: "reader", scopes: ["read"], clearance: "internal" });
  const observer = await api.join(desk, { name: "observer", observeOnly: true });
  const refused = [
    await reader.call("/swarm/signals", buy),
    await reader.call("/statistics"),
    await observer.call("/swarm/signals", buy),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403]);
});
