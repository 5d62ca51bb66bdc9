import { afterAll, beforeAll, expect, test } from "vitest";
import { registerAgent, registrationSchema, revokeAgent } from "@/server/orchestrator/outside/tokens";
import { type DeskRecord, deskNamed } from "@/server/orchestrator/registry";
import { type TestDatabase, testDatabase } from "@/server/testing/database";
import { testDesk } from "@/server/testing/desk";
import { layerFigures } from "./figures";
import { pipelineOf } from "./pipeline";
import { seatedAt } from "./seated";
import { latestOfAgent, latestOfLayer, traffic } from "./tail";

let database: TestDatabase;
let desk: DeskRecord;

beforeAll(async () => {
  database = await testDatabase();
  const harness = await testDesk({ db: database.db });
  await harness.file("buy", 10);
  await harness.step();
  desk = await deskNamed(database.db, "test");
});

afterAll(() => database.drop());

test("figures and events come from the desk's own log", async () => {
  const { db } = database;
  const figures = await layerFigures(db, desk, "restricted");
  expect(figures.mesh[0]?.value).toBe(String(desk.lastSeq));
  expect(figures.transactions[0]).toMatchObject({ label: "Orders filled", value: "1" });
  expect(await latestOfLayer(db, desk, "restricted", "transactions")).toMatchObject({ subject: "AAA" });
  expect(await latestOfLayer(db, desk, "restricted", "consensus")).toBeNull();
  expect(await traffic(db, desk, "restricted")).toContainEqual(
    expect.objectContaining({ source: "execution", type: "order.filled", count: 1 }),
  );
  // Its review, the reservation and the start of the saga, but not the saga's own review at sending.
  expect((await latestOfAgent(db, desk, "restricted", "gate")).length).toBe(3);
  await expect(latestOfAgent(db, desk, "restricted", "nobody")).rejects.toThrow("has no agent named nobody");
});

test("a reader who is not cleared for orders learns nothing of them", async () => {
  const { db } = database;
  const figures = await layerFigures(db, desk, "internal");
  expect(figures.transactions.map(({ value }) => value)).toEqual([null, null, null]);
  expect(await latestOfLayer(db, desk, "internal", "transactions")).toBeNull();
  expect(await latestOfAgent(db, desk, "internal", "gate")).toEqual([]);
  const types = (await traffic(db, desk, "internal")).map(({ type }) => type);
  expect(types).toContain("market.bar");
  expect(types.filter((type) => /^(order|gate|saga)\./.test(type))).toEqual([]);
});

test("an outside agent is on the map for as long as it holds a token", async () => {
  const { db } = database;
  const terms = { version: "1", space: "portfolio", clearance: "confidential", scopes: ["trade"] };
  const registration = registrationSchema.parse({ ...terms, desk: "test", name: "ext-quant", owner: "Research" });
  const routes = async () =>
    pipelineOf(desk.config, await seatedAt(db, desk)).routes.filter(({ from }) => from === "ext-quant");
  await registerAgent(db, { id: "host", clearance: "restricted" }, registration);
  expect(await routes()).toContainEqual({ from: "ext-quant", to: "gate", types: ["outcome.intent"] });
  await revokeAgent(db, "host", registration);
  expect(await routes()).toEqual([]);
});
