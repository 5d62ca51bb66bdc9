// Times POST /api/v1/intents against the running product, from the request to the committed verdict.
// npm run bench -- rest
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { median, quantile } from "simple-statistics";
import { closeDatabase, openDatabase } from "@/db/connect";
import { sendCommand } from "@/server/orchestrator/inbox";
import { createDesk, deskNamed, findDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { runCli, startCli } from "@/server/testing/cli";
import { withScratchHome } from "./support/scratch";

const GOAL_MS = 20;
const DESK = "council";
const DAYS = 5;
/** Under the default limit of 30 orders a minute. */
const INTENTS_A_DAY = 20;
/** An agent that thinks between orders. The desk sends the last one to its broker meanwhile. */
const PAUSE_MS = 25;

await withScratchHome(async (home, databaseUrl) => {
  const env = { COUNTERSIGN_HOME: home, DATABASE_URL: databaseUrl };
  const server = startCli(["serve", "--port", "0", "--json"], { env });
  await once(server.child.stdout, "data");
  const { url } = JSON.parse(server.output.stdout);
  const db = await openDatabase(databaseUrl);
  for (
    let desk = await findDesk(db, DESK);
    (desk?.summary?.date ?? "") < (desk?.config.standIn?.until ?? "9");
    desk = await findDesk(db, DESK)
  )
    await sleep(250);
  // The first desk is near its limits after its year of trading, so a new one takes the orders.
  const { config, summary } = await deskNamed(db, DESK);
  const { symbol } = required(summary?.positions.toSorted((a, b) => a.price - b.price)[0], "position");
  const fresh = { ...config, from: summary?.date ?? null, standIn: null };
  const desk = required(await createDesk(db, { name: "bench", kind: "paper", config: fresh }), "desk");
  const terms = ["--desk", desk.name, "--owner", "Benchmark", "--scope", "trade", "--calls-per-minute", "60000"];
  const token = (await runCli(["agent", "add", "bench", ...terms], { env })).stdout.trim();
  await sendCommand(db, desk, { do: "set-clock", paused: true, by: "host" });
  await sendCommand(db, desk, { do: "set-level", agent: "ext-bench", level: 2, granted: true, reason: "Benchmark" });

  const times = new Map<string, number[]>();
  async function time(path: string, body?: object): Promise<void> {
    const started = performance.now();
    const init = body && { method: "POST", headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
    const response = await fetch(url + path, init);
    const { verdict, enforcement, error } = await response.json();
    if (!response.ok) throw new Error(error);
    const kind = body ? `${verdict}, ${enforcement}` : "health check";
    times.getOrInsert(kind, []).push(performance.now() - started);
  }
  for (let day = 0; day <= DAYS; day++) {
    await sendCommand(db, desk, { do: "step", by: "host" });
    for (let index = 0; index < INTENTS_A_DAY; index++, await sleep(PAUSE_MS)) {
      const order = { symbol, side: "buy", quantity: 1, confidence: 0.8 };
      await time("/api/health");
      await time("/api/v1/intents", { ...order, observe: true, idempotencyKey: randomUUID() });
      await time("/api/v1/intents", { ...order, idempotencyKey: randomUUID() });
    }
    // The first day warms the server up.
    if (day === 0) times.clear();
  }
  await closeDatabase(db);
  server.child.kill();
  await server.done;

  const figures = (ms: number[]): object => ({
    calls: ms.length,
    medianMs: round(median(ms), 1),
    p95Ms: round(quantile(ms, 0.95), 1),
  });
  console.table(Object.fromEntries([...times].map(([kind, ms]) => [kind, figures(ms)])));
  const allowed = median(required(times.get("allow, enforced"), "allowed intent"));
  console.log(
    `An allowed intent takes ${(allowed / median(times.get("health check") ?? [])).toFixed(1)} times as long as a health check.`,
  );
  if (allowed > GOAL_MS) process.exitCode = 1;
});
