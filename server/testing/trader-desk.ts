import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, onTestFinished, vi } from "vitest";
import { EventStore } from "@/server/mesh/event-store";
import { runBacktest } from "@/server/orchestrator/backtest";
import { backtestReport } from "@/server/orchestrator/backtest-report";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { modelConsumers } from "@/server/orchestrator/jobs/model-calls";
import { createDesk } from "@/server/orchestrator/registry";
import { listRuns } from "@/server/orchestrator/runs/list";
import { runRecord } from "@/server/orchestrator/runs/record";
import { projectRoot } from "@/server/platform/project-root";
import { testDatabase } from "@/server/testing/database";
import { startWorker } from "@/server/testing/jobs";
import { flatMarket } from "@/server/testing/market";
import { decision, modelServer, research } from "@/server/testing/model-server";
import { Market } from "@/server/trading/market/market";

const SEARCH_KEY = "search-key-0123456789";

const data = flatMarket({ bar: (symbol, day) => (symbol === "AAA" && day < 70 ? 200 : 50) });
data.instruments[0].name = "Aardvark Appliances, Inc.";
export const market = new Market(data);
export const [FIRST_DAY, SECOND_DAY] = market.sessions.slice(62);

const context = { database: null, desks: 0 };

/** Gives the test file one database for all its desks. */
export function withTraderDesks() {
  beforeAll(async () => {
    context.database = await testDatabase();
  });
  afterAll(() => context.database.drop());
  afterEach(() => vi.unstubAllEnvs());
}

export const sound = ({ role }) => (role === "researcher" ? research() : decision());
export const byTurn = (role, moves) => (heard) => (heard.role === role && moves[heard.turn]) || sound(heard);

/** A desk over two days: one run, and the day on which its order can fill. */
export async function deskOn(script, { model = undefined, env = {}, article = "", config = {} } = {}) {
  const { db } = context.database;
  const server = await modelServer(script);
  const home = mkdtempSync(join(tmpdir(), "countersign-traders-"));
  onTestFinished(() => {
    server.close();
    rmSync(home, { recursive: true });
  });
  const args = [join(projectRoot(), "server/testing/mcp-server.js")];
  const web = { command: process.execPath, args, env: { SEARCH_KEY, ARTICLE: article } };
  if (article) writeFileSync(join(home, "mcp.json"), JSON.stringify({ mcpServers: { web } }));
  for (const [name, value] of Object.entries({ ...server.env(model), COUNTERSIGN_HOME: home, ...env }))
    vi.stubEnv(name, value);
  const stopWorker = startWorker(db, modelConsumers(db));

  const feed = { kind: "folder", path: "", fingerprint: "" };
  const standIn = { escalations: "approve", until: null };
  const desk = await createDesk(db, {
    name: `desk-${++context.desks}`,
    kind: "backtest",
    config: deskConfigSchema.parse({ template: "value", feed, from: FIRST_DAY, to: SECOND_DAY, standIn, ...config }),
  });
  const list = async (filters = {}) => (await listRuns(db, "restricted", { desk: desk.name, ...filters })).rows;
  const record = async () => runRecord(db, "restricted", (await list()).at(-1).id);
  const events = async () => (await new EventStore(db, desk).read(undefined)).map(({ event }) => event);
  return { db, desk, home, heard: server.heard, list, record, events, stopWorker };
}

export async function runOn(script, options = {}) {
  const made = await deskOn(script, options);
  await runBacktest(made.db, made.desk, market);
  return { ...made, ...(await made.record()), report: await backtestReport(made.db, made.desk.name) };
}
