// Times a preview over 100,000 intents with 30 rules on the running product, and the console's answers meanwhile.
// Run with: npm run build && npm run bench -- preview
import { setTimeout as sleep } from "node:timers/promises";
import { max, median } from "simple-statistics";
import { insertRows } from "@/db/bulk";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import { intents } from "@/db/schema/policies";
import { startProduct } from "@/e2e/support/product";
import { parseBundle } from "@/server/governance/policy/bundle";
import { exampleFacts } from "@/server/governance/policy/example-facts";
import { diagnose } from "@/server/governance/policy/parse";
import { coversDesk } from "@/server/governance/policy/scope";
import { simulatedDeskConfig } from "@/server/orchestrator/first-desk";
import { type Job, readJob, startJob } from "@/server/orchestrator/jobs/jobs";
import type { Impact } from "@/server/orchestrator/policies/impact";
import { previewJob } from "@/server/orchestrator/policies/preview";
import { publishedVersion } from "@/server/orchestrator/policies/versions";
import { createDesk, findDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";

const INTENTS = 100_000;
const RULES = 30;
const GOAL_SECONDS = 5;
const DESK = { name: "past", template: "council" };

async function millisecondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return round(performance.now() - started, 1);
}

async function storeIntents(db: Database): Promise<void> {
  const desk = required(
    await createDesk(db, { name: DESK.name, kind: "backtest", config: simulatedDeskConfig(Date.now()) }),
    "desk",
  );
  const rows = Array.from({ length: INTENTS }, (_, index) => {
    const [seq, symbol] = [index + 1, `S${index % 50}`];
    const facts = exampleFacts(
      { "order.notional": 500 + (index % 4_999), "position.value": (index * 37) % 4_001 },
      symbol,
    );
    const recorded = { verdict: "allow", floor: "allow", policyVersion: "v1", classification: "confidential" };
    return { ...recorded, seq, symbol, facts, desk: desk.id, decision: seq, time: 0, intentsToday: 1 };
  });
  await db.transaction((tx) => insertRows(tx, intents, rows));
  await db.$client`vacuum analyze intents`;
}

async function startPreview(db: Database): Promise<string> {
  const { number: against, files } = await publishedVersion(db);
  const shipped = parseBundle(files)
    .filter(({ scope }) => coversDesk(scope, DESK))
    .flatMap(({ rules }) => rules).length;
  const rules = Array.from(
    { length: RULES - shipped },
    (_, index) =>
      `  - { id: cap-${index}, effect: deny, when: order.side == "buy" && position.valueAfter / portfolio.nav > ${(80 + index) / 1000} }`,
  );
  const input = {
    files: [...files, { name: "caps", source: ["rules:", ...rules].join("\n") }],
    against,
    desk: DESK.name,
  };
  return startJob(
    db,
    previewJob,
    { ...input, clearance: "restricted" },
    { by: { id: "host", clearance: "restricted" } },
  );
}

const product = await startProduct();
const db = await openDatabase(await startCluster(product.home));
try {
  await storeIntents(db);
  // The first desk plays its first year flat out, which is not what is measured here.
  const yesterday = new Date(Date.now() - 5 * 86_400_000).toISOString();
  while (((await findDesk(db, "council"))?.summary?.date ?? "") < yesterday) await sleep(200);

  const ask = (): Promise<number> => millisecondsOf(async () => (await fetch(`${product.url}/sign-in`)).text());
  const [idle, busy, steps] = [[], [], new Set<number>()] as [number[], number[], Set<number>];
  await ask();
  for (let count = 0; count < 20; count++, await sleep(100)) idle.push(await ask());
  const readMs = await millisecondsOf(() => db.$client`select facts from intents`.forEach(() => {}));

  let job: Job | undefined;
  const previewMs = await millisecondsOf(async () => {
    const id = await startPreview(db);
    for (; !job?.endedAt; await sleep(100)) {
      busy.push(await ask());
      job = await readJob(db, id, "restricted");
      if (job.progress) steps.add(job.progress.done);
    }
  });
  const impact = required(job?.result as Impact | null, job?.error ?? "result");

  const summary = (times: number[]): object => ({ medianMs: round(median(times), 1), worstMs: max(times) });
  console.table({ "a page, idle": summary(idle), "a page, during the preview": summary(busy) });
  console.log(`${impact.intents} intents and ${RULES} rules: ${impact.trades} verdicts change.`);
  console.log(`From the request to the result: ${round(previewMs / 1000, 2)} s, with ${steps.size} steps of progress.`);
  console.log(`That is ${round(previewMs / readMs, 1)} times as long as only reading the facts.`);
  const garbage = { oversized: "#".repeat(300_000), nested: "[".repeat(250_000), commas: `[${",".repeat(250_000)}` };
  for (const [name, source] of Object.entries(garbage))
    console.log(`Refusing ${name}: ${await millisecondsOf(() => diagnose(source))} ms.`);
  if (previewMs > GOAL_SECONDS * 1000) process.exitCode = 1;
} finally {
  await closeDatabase(db);
  await product.stop();
}
