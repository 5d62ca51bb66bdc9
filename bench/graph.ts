// A decision's graph in a real browser, and the lists, with a small log and then with a million events in the same run.
// npm run bench -- graph
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { median } from "simple-statistics";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import { signIn } from "@/e2e/support/fixtures";
import { startProduct } from "@/e2e/support/product";
import { findBrowser } from "@/server/cli/setup/browser.js";
import { round } from "@/server/platform/numbers";
import { wideDecision } from "@/server/testing/decisions";
import { testDesk } from "@/server/testing/desk";
import { PASSWORD } from "@/server/testing/people";

const SAMPLES = 9;
const DESCENDANTS = 10_000;

interface Report {
  desk: string;
  events: number;
  fills: { decision: string; symbol: string; decidedOn: string }[];
}

const product = await startProduct();

async function countersign(...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await product.cli(args, { stdin: PASSWORD });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

async function backtest(name: string, symbols: number, years: number): Promise<Report> {
  const out = join(product.home, name);
  await countersign(
    "market",
    "generate",
    "--out",
    out,
    "--symbols",
    `${symbols}`,
    "--years",
    `${years}`,
    "--seed",
    "1",
  );
  return JSON.parse(await countersign("backtest", "--data", out, "--name", name, "--json"));
}

async function medianMs(work: (sample: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const started = performance.now();
    await work(sample);
    times.push(performance.now() - started);
  }
  return Math.round(median(times));
}

/** From asking for the page to its edges being drawn. */
async function open(page: Page, id: string): Promise<void> {
  await page.goto(`${product.url}/decisions/${id}`, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector(".react-flow__edge"));
}

/** From a click on a row of the list to the edges being drawn, timed in the page. */
async function clickThrough(page: Page, desk: string): Promise<number> {
  const times: number[] = [];
  await page.goto(`${product.url}/decisions?desk=${desk}&result=filled`);
  await page.getByText("Live", { exact: true }).waitFor();
  for (let row = 0; row < SAMPLES; row++) {
    const link = page.getByRole("table", { name: "Decisions" }).getByRole("link").nth(row);
    const ms = await link.evaluate(async (element: HTMLElement) => {
      const started = performance.now();
      element.click();
      while (!document.querySelector(".react-flow__edge")) await new Promise(requestAnimationFrame);
      return performance.now() - started;
    });
    times.push(ms);
    await page.goBack();
  }
  return Math.round(median(times));
}

async function ask(page: Page, procedure: string, input: object): Promise<void> {
  const params = { input: JSON.stringify({ json: input }) };
  const response = await page.request.get(`${product.url}/api/trpc/decisions.${procedure}`, { params });
  if (!response.ok()) throw new Error(await response.text());
}

async function measure(page: Page, { desk, fills }: Report): Promise<Record<string, number>> {
  const fillFor = (sample: number): Report["fills"][number] =>
    fills[Math.floor((sample * fills.length) / SAMPLES)] as Report["fills"][number];
  const { symbol, decidedOn } = fillFor(1);
  const lists = {
    proposed: { view: "proposed" },
    "no signal": { view: "no-signal" },
    symbol: { symbol },
    agent: { agent: "portfolio" },
    "a rare result": { result: "halted" },
    dissent: { dissent: true },
    "one old day": { from: decidedOn, to: decidedOn },
    "symbol, result and dissent": { symbol, result: "no-room", dissent: true },
  };
  const times: Record<string, number> = {
    "graph, from a click": await clickThrough(page, desk),
    "graph, from its address": await medianMs((n) => open(page, fillFor(n).decision)),
  };
  for (const procedure of ["verify", "whatIfOptions", "trace"])
    times[procedure] = await medianMs((n) => ask(page, procedure, { id: fillFor(n).decision }));
  for (const [name, filters] of Object.entries(lists))
    times[`list: ${name}`] = await medianMs(() => ask(page, "list", { desk, view: "all", ...filters }));
  return times;
}

const browser = await chromium.launch({ executablePath: (await findBrowser()) || undefined });
const db = await openDatabase(await startCluster(product.home));
try {
  const person = { email: "reviewer@example.com", password: PASSWORD };
  await countersign(
    "user",
    "add",
    "--email",
    person.email,
    "--role",
    "reviewer",
    "--clearance",
    "restricted",
    "--password-stdin",
  );
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await signIn(page.request, product.url, person);

  const small = await backtest("small", 8, 2);
  const before = await measure(page, small);
  const large = await backtest("large", 40, 7);
  const after = await measure(page, large);
  const row = ([name, ms]: [string, number]): [string, object] => [
    name,
    {
      [`ms, ${small.events} events`]: before[name],
      [`ms, ${large.events} events`]: ms,
      ratio: round(ms / (before[name] ?? ms), 2),
    },
  ];
  console.table(Object.fromEntries(Object.entries(after).map(row)));

  const [indexes] = await db.$client`
    select pg_indexes_size('decisions') / count(*) as bytes from decisions`;
  console.log(`The list's indexes take ${indexes?.bytes} bytes a decision.`);

  const desk = await testDesk({ db, name: "wide", kind: "backtest" });
  const id = `wide.${await wideDecision(desk, DESCENDANTS)}`;
  const [shown, traced] = [await medianMs(() => open(page, id)), await medianMs(() => ask(page, "trace", { id }))];
  console.log(`An event with ${DESCENDANTS} descendants: on screen in ${shown} ms, traced forward in ${traced} ms.`);
} finally {
  await browser.close();
  await closeDatabase(db);
  await product.stop();
}
