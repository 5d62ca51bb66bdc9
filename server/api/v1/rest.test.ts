import { afterAll, beforeAll, expect, test } from "vitest";
import { agentTokens } from "@/db/schema/agent-tokens";
import { askToGrant } from "@/server/api/agents/change-level";
import { ViolationRecorded } from "@/server/governance/trust/violations";
import { exportDecision } from "@/server/observability/exports/export-decision";
import { verifyStoredDecision } from "@/server/observability/replay/verify-stored";
import { impose } from "@/server/orchestrator/halts";
import { revokeAgent } from "@/server/orchestrator/outside/tokens";
import { type TestDatabase, testDatabase } from "@/server/testing/database";
import { defaultPolicy } from "@/server/testing/desk";
import { staffedDesk, whileRunning } from "@/server/testing/operators";
import { startApi } from "@/server/testing/outside";
import { addPerson } from "@/server/testing/people";
import { ExposureReserved } from "@/server/trading/orders/events";
import { openApiDocument } from "./openapi";
import { OPERATIONS } from "./operations";

let database: TestDatabase;
let api: Awaited<ReturnType<typeof startApi>>;
let operator: Awaited<ReturnType<typeof addPerson>>;

beforeAll(async () => {
  database = await testDatabase();
  api = await startApi(database.db);
  operator = await addPerson(database.db, "operator", ["operator"], "confidential");
});
afterAll(async () => {
  api.close();
  await database.drop();
});

async function joined(terms = {}, options = {}) {
  const desk = await staffedDesk(database.db, options);
  return { desk, ...(await api.join(desk, terms)) };
}

const idsOf = ({ objections }) => objections.map(({ id }) => id);

test("an agent starts in shadow, is granted a level from the roster, and loses it with a new version", async () => {
  const { desk, agent, call, buy } = await joined({ name: "constructor" });
  expect(await call("/standing")).toMatchObject({ agent: "ext-constructor", level: "Shadow" });
  expect(await buy(10)).toMatchObject({ verdict: "deny", result: "denied", objections: [{ id: "autonomy" }] });

  await whileRunning(
    desk,
    askToGrant(database.db, operator, { desk: desk.name, agent, level: 2, days: 5, reason: "A trial" }),
  );
  expect(await call("/register", { version: "1" })).toMatchObject({ level: "L2" });
  const allowed = await buy(10);
  expect(allowed).toMatchObject({ verdict: "allow", state: "working", enforcement: "enforced" });
  await desk.step();
  expect(await call(`/verdict?intent=${allowed.id}`)).toMatchObject({ result: "filled", fills: [{ quantity: "10" }] });
  expect(await verifyStoredDecision(database.db, operator, allowed.id)).toMatchObject({ match: true });
  expect(await call("/register", { version: "2" })).toMatchObject({ level: "Shadow", version: "2" });
});

test("a forecast is scored, and only the first of a close counts", async () => {
  const { desk, agent, call } = await joined();
  expect((await call("/forecasts", { symbol: "AAA", probability: 0.1 })).status).toBe(200);
  expect((await call("/forecasts", { symbol: "AAA", probability: 0.9 })).status).toBe(409);
  await desk.step(5);
  expect(desk.desk.summary().agents.find(({ id }) => id === agent)?.trust).toBeGreaterThan(0.5);
});

test("a forecast made between closes, as on a live desk, is scored from the next", async () => {
  const { desk, agent, call } = await joined();
  const scored = () => desk.desk.summary().agents.find(({ id }) => id === agent)?.scored;
  for (const status of [200, 409]) {
    await desk.quote("AAA", 100, { afterMs: 60_000 });
    expect((await call("/forecasts", { symbol: "AAA", probability: 0.1 })).status).toBe(status);
  }
  await desk.step(5);
  expect(scored()).toBe(0);
  await desk.step();
  expect(scored()).toBe(1);
});

test("bad values are refused field by field, and nothing is published", async () => {
  const { desk, call, buy } = await joined();
  const before = (await desk.events()).length;
  const bad = await buy(-5, { confidence: 1.7, side: "hold", source: "bull" });
  expect([bad.status, Object.keys(bad.fields).sort()]).toEqual([400, ["confidence", "quantity", "side", "source"]]);
  for (const symbol of ["NOPE", "constructor"]) expect((await buy(1, { symbol })).fields).toHaveProperty("symbol");
  expect((await call("/notes", { text: "a\0b" })).fields).toHaveProperty("text");
  expect((await call("/notes", "{")).status).toBe(400);
  expect((await call("/notes", { text: "x".repeat(70_000) })).status).toBe(413);
  expect((await call("/intents")).status).toBe(405);
  expect((await call("/approve", {})).status).toBe(404);
  expect((await desk.events()).length).toBe(before);
});

test("a key acts once, even when raced, and another body under it gets 409", async () => {
  const { desk, token, call, grant } = await joined();
  await grant(2);
  const order = { symbol: "AAA", side: "buy", quantity: "10", confidence: 0.8 };
  const headers = { authorization: `Bearer ${token}`, "idempotency-key": "one" };
  const send = () =>
    fetch(`${api.url}/api/v1/intents`, { method: "POST", headers, body: JSON.stringify(order) }).then((answer) =>
      answer.json(),
    );
  const [first, second] = await whileRunning(desk, Promise.all([send(), send()]));
  expect([first.verdict, second]).toEqual(["allow", first]);
  expect((await call("/intents", { ...order, quantity: "11", idempotencyKey: "one" })).status).toBe(409);
  expect(await desk.payloads(ExposureReserved)).toHaveLength(1);
});

test("it reads and cites only what its clearance and its space allow", async () => {
  const { desk, call, buy, grant } = await joined();
  const analyst = await api.join(desk, {
    name: "analyst",
    space: "research",
    clearance: "public",
    scopes: ["read", "publish"],
  });
  const junior = await api.join(desk, { name: "junior", clearance: "internal", scopes: ["read", "publish"] });
  await grant(2);
  const intent = await buy(10);
  await call("/votes", { symbol: "AAA", proposal: "buy", choice: "endorse", confidence: 1 });
  await desk.step();
  const typesOf = async (reader) => [...new Set((await reader("/events?limit=500")).events.map(({ type }) => type))];
  expect(await typesOf(analyst.call)).toEqual(["market.bar", "decision.closed"]);
  expect(await typesOf(call)).toEqual(expect.arrayContaining(["gate.checked", "clock.closed", "outside.vote"]));
  const seen = await typesOf(junior.call);
  expect(seen).toContain("clock.closed");
  expect(seen.filter((type) => /gate|intent|order|vote|market/.test(type))).toEqual([]);
  const cited = await junior.call("/notes", { text: "Seen", causedBy: [intent.id, `${desk.name}.999999`] });
  expect(cited.fields["causedBy.0"]).toBe(cited.fields["causedBy.1"]);
  expect(cited.status).toBe(400);
  expect((await junior.buy(1)).status).toBe(403);

  const page = await analyst.call("/events?limit=1");
  expect(page).toMatchObject({ more: true, events: [{ type: "market.bar" }] });
  expect((await analyst.call("/events?limit=1")).events).toEqual(page.events);
  await analyst.call("/events/ack", { cursor: page.cursor });
  expect((await analyst.call("/events/ack", { cursor: 0 })).cursor).toBe(page.cursor);
  const rest = await analyst.call("/events?type=market.bar");
  expect(rest.events.map(({ id }) => id)).not.toContain(page.events[0].id);
  expect(rest.events).toHaveLength(1);
});

test("an intent that cites another decision opens its own", async () => {
  const { call, buy } = await joined();
  const first = await buy(1);
  const second = await buy(1, { causedBy: [first.id] });
  const { events } = await call("/events?type=outcome.intent");
  expect(events.at(-1)).toMatchObject({ id: second.id, decision: second.id, causedBy: [first.id] });
});

test("a note joins the decision that it cites, whose file still exports", async () => {
  const { call, buy } = await joined();
  const { id } = await buy(1);
  await call("/notes", { text: "In hindsight", causedBy: [id] });
  const file = await exportDecision(database.db, id, operator);
  expect([file.result, file.events.at(-1)?.type]).toEqual(["denied", "outside.note"]);
  const note = () => call("/notes", { text: "Again", causedBy: [id] });
  for (let size = file.events.length; size < 100; size++) await note();
  expect((await note()).fields).toHaveProperty("causedBy");
});

test("an observed intent gets a verdict, and reserves, halts and blames nothing", async () => {
  const brake = "rules:\n  - id: brake\n    effect: halt\n    when: order.quantity == 7\n    message: Seven halts.\n";
  const { desk, buy } = await joined({ observeOnly: true }, { policy: defaultPolicy(brake) });
  const small = await buy(10);
  expect(small).toMatchObject({ verdict: "allow", result: "observed", enforcement: "observed, not enforced" });
  expect(idsOf(await buy(400))).toContain("order-size");
  expect((await buy(7)).verdict).toBe("halt");
  expect([
    await desk.payloads(ExposureReserved),
    await desk.payloads(ViolationRecorded),
    desk.desk.summary().controls,
  ]).toEqual([[], [], []]);
  expect(await verifyStoredDecision(database.db, operator, small.id)).toMatchObject({ match: true });
});

test("it is budgeted and halted like any other", async () => {
  const { desk, agent, call, buy, grant } = await joined({ budget: { intents: 1, dollars: 1 } });
  await grant(2);
  expect((await buy(1)).verdict).toBe("allow");
  const { kpis } = desk.desk.summary().agents.find(({ id }) => id === agent);
  expect(kpis.find(({ name }) => name === "budget").value).toBe(1);
  const over = await buy(1);
  expect(idsOf(over)).toEqual(["budget"]);
  expect(await verifyStoredDecision(database.db, operator, over.id)).toMatchObject({ match: true });
  await desk.step();
  await call("/costs", { model: "any", inputTokens: 5, outputTokens: 5, dollars: "1.50" });
  expect((await call("/events?type=usage.model")).events[0].payload.selfReported).toBe(true);
  expect(idsOf(await buy(1))).toEqual(["budget-dollars"]);
  await desk.step();
  await impose(database.db, { mode: "halt", by: "host", desk: desk.name, agent });
  expect(await buy(1)).toMatchObject({ result: "halted" });
});

test("a token is stored hashed, limited in rate, and dead once revoked, along with its waiting trade", async () => {
  const { desk, agent, token, call, buy, grant } = await joined({ callsPerMinute: 2 });
  expect(JSON.stringify(await database.db.select().from(agentTokens))).not.toContain(token);
  await grant(0);
  const waiting = await buy(10);
  expect(waiting.state).toBe("waiting-for-person");
  await call("/standing");
  const limited = await call("/standing");
  expect([limited.status, Number(limited.headers.get("retry-after")) > 0]).toEqual([429, true]);

  await revokeAgent(database.db, "host", { desk: desk.name, name: agent });
  expect((await call("/standing")).status).toBe(401);
  for (const { id, hash } of await desk.waiting(operator))
    await desk.answer(operator, { id, hash, choice: "approve", reason: "Fine" }).catch(() => {});
  await desk.step();
  expect(desk.desk.summary().positions).toEqual([]);
  expect(await (await api.join(desk)).call("/standing")).toMatchObject({ level: "Shadow" });
});

test("terms that cannot work are refused at registration", async () => {
  const { desk } = await joined();
  await expect(api.join(desk)).rejects.toThrow("already");
  await expect(api.join(desk, { name: "b", space: "research" })).rejects.toThrow("No intent may leave");
  await expect(api.join(desk, { name: "b", clearance: "internal" })).rejects.toThrow("confidential");
});

test("the OpenAPI document has every operation", () => {
  const { paths } = openApiDocument();
  for (const { path, method, name } of OPERATIONS) expect(paths[path][method.toLowerCase()].operationId).toBe(name);
  expect(paths["/intents"].post.requestBody.content["application/json"].schema.required).toContain("idempotencyKey");
});
