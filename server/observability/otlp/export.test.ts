import { afterAll, beforeAll, expect, test } from "vitest";
import { decisionHistory } from "@/server/observability/graph/history";
import { type TestDatabase, testDatabase } from "@/server/testing/database";
import { staffedDesk } from "@/server/testing/operators";
import { startApi } from "@/server/testing/outside";
import { startWebhook } from "@/server/testing/receivers";
import { exportClosed, exportTraces } from "./export";
import { configuredCollector } from "./settings";

let database: TestDatabase;
let mock: Awaited<ReturnType<typeof startWebhook>>;

beforeAll(async () => {
  [database, mock] = await Promise.all([testDatabase(), startWebhook()]);
});
afterAll(async () => {
  mock.stop();
  await database.drop();
});

const collector = (more = {}) =>
  configuredCollector({ COUNTERSIGN_OTLP_ENDPOINT: mock.url, COUNTERSIGN_OTLP_HEADERS: "x-key=a=b", ...more });
const taken = () =>
  mock.received.splice(0).flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans);
const attributesOf = (span) =>
  Object.fromEntries(span.attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

test("it is off unless an endpoint is set, and a bad setting is named", () => {
  expect(configuredCollector({})).toBeUndefined();
  expect(collector().url).toBe(`${mock.url}/v1/traces`);
  expect(() => collector({ COUNTERSIGN_OTLP_HEADERS: "no value" })).toThrow("COUNTERSIGN_OTLP_HEADERS");
});

test("a decision is one trace, with GenAI attributes, and links for further parents", async ({ onTestFinished }) => {
  const api = await startApi(database.db);
  onTestFinished(api.close);
  const { call, buy } = await api.join(await staffedDesk(database.db));
  const cost = await call("/costs", { model: "openai:small", inputTokens: 12, outputTokens: 3 });
  const forecast = await call("/forecasts", { symbol: "AAA", probability: 0.6 });
  const { id } = await buy(10, { causedBy: [cost.id, forecast.id] });

  await exportTraces(database.db, collector(), [id]);
  expect(mock.received[0].headers).toMatchObject({ "x-key": "a=b", "content-type": "application/json" });
  const [root, ...spans] = taken();
  expect(spans).toHaveLength((await decisionHistory(database.db, id)).events.length);
  expect([root.traceId, root.spanId]).toEqual([
    expect.stringMatching(/^[\da-f]{32}$/),
    expect.stringMatching(/^[\da-f]{16}$/),
  ]);
  expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([root.traceId]));
  const spanOf = (event) => spans.find((span) => attributesOf(span)["countersign.event.id"] === event);
  expect(spanOf(id)).toMatchObject({
    parentSpanId: spanOf(forecast.id).spanId,
    links: [{ spanId: spanOf(cost.id).spanId }],
  });
  expect(attributesOf(spanOf(cost.id))).toMatchObject({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "openai",
    "gen_ai.agent.id": "ext-quant",
    "gen_ai.usage.input_tokens": "12",
    "countersign.self_reported": true,
  });

  await exportTraces(database.db, collector({ COUNTERSIGN_OTLP_CLEARANCE: "internal" }), [id]);
  expect(JSON.stringify(taken())).not.toMatch(/outcome\.intent|denied/);
});

test("closed decisions go once, and wait for a collector that is away", async () => {
  const desk = await staffedDesk(database.db);
  await exportClosed(database.db, collector());
  expect(taken()).toEqual([]);
  await desk.step();
  mock.status = 503;
  await expect(exportClosed(database.db, collector())).rejects.toThrow("503");
  const refused = taken();
  mock.status = 200;
  await exportClosed(database.db, collector());
  await exportClosed(database.db, collector());
  expect(taken()).toEqual(refused);
  expect(refused.filter(({ parentSpanId }) => !parentSpanId)).toHaveLength(2);
});
