import { once, setMaxListeners } from "node:events";
import { type IncomingMessage, request as send } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page, Request } from "@playwright/test";
import { median } from "simple-statistics";
import { Received } from "@/server/api/live/packing";
import { COMMITTED } from "@/server/orchestrator/channels";
import { messageOf, required } from "@/server/platform/errors";
import { nextTradingDay } from "@/server/trading/market/calendar";
import { load, signedInPage } from "./browser";
import { WATCHERS } from "./fill";
import { clearQueue, cookieOf } from "./install";
import { PAGES } from "./pages";
import type { Subjects } from "./subjects";
import { p95 } from "./timing";

const desk = "council";
const DESK_QUERY = { path: "desks.get", input: JSON.stringify({ desk }) };
const DAYS = 60;
/** A desk's fastest clock. */
const DAY_MS = 1_000;
/** Consoles are not in step, so the others make the browser's requests at random within this time. */
const SPREAD_MS = 3_000;
const PATIENCE_MS = 10_000;

/** Another person's console. It makes each request that the real browser makes, and notes when data arrives. */
class Follower {
  /** Lines, kept as they came, so that reading them takes nothing from the server meanwhile. */
  private readonly arrivals: { at: number; line: string }[] = [];
  private readonly received = new Received();
  private readonly days = new Map<string, number>();

  constructor(private readonly cookie: string) {}

  async repeat(request: Request, signal: AbortSignal): Promise<void> {
    const headers = { cookie: this.cookie, "content-type": "application/json" };
    // A kept connection can close under a request, which a browser would send again.
    const sent = send(request.url(), { method: request.method(), headers, signal, agent: false }).end(
      request.postData() ?? undefined,
    );
    const [response] = (await once(sent, "response")) as [IncomingMessage];
    for await (const line of createInterface(response)) this.arrivals.push({ at: Date.now(), line });
  }

  /** When its stream first brought the desk on this day. */
  heardOf(date: string): number | undefined {
    for (const { at, line } of this.arrivals.splice(0)) {
      if (!line.includes('"answers"')) continue;
      this.received.take(JSON.parse(line.slice("data:".length)).json.answers);
      const shown = this.received.answerTo(DESK_QUERY)?.value as { date: string } | undefined;
      if (shown && !this.days.has(shown.date)) this.days.set(shown.date, at);
    }
    return this.days.get(date);
  }
}

/** When the overview's trading day next changes. */
function dayShown(page: Page): Promise<number> {
  return page
    .locator("dt:text-is('Trading day') + dd")
    .evaluate(
      (day) =>
        new Promise<number>((resolve) =>
          new MutationObserver(() => resolve(Date.now())).observe(day, { subtree: true, characterData: true }),
        ),
    );
}

/** Two hundred people watch the overview of the large desk as it trades, one of them in a real browser. */
export async function timeLive(browser: Browser, subjects: Subjects): Promise<void> {
  const { install, api } = subjects;
  const cookies: string[] = [];
  for (const name of WATCHERS) cookies.push(await cookieOf(install, name));
  const followers = cookies.slice(1).map((cookie) => new Follower(cookie));
  let commits: number[] = [];
  await install.db.$client.listen(COMMITTED, (name) => name === desk && commits.push(Date.now()));

  const page = await signedInPage(browser, install, required(cookies[0], "cookie"));
  const open = new Map<Request, AbortController>();
  const over = new AbortController();
  page.on("requestfailed", (request) => open.get(request)?.abort());
  page.on("request", (request) => {
    if (!request.url().includes("/api/")) return;
    const left = new AbortController();
    const signal = AbortSignal.any([left.signal, over.signal]);
    setMaxListeners(0, signal);
    open.set(request, left);
    for (const follower of followers)
      sleep(Math.random() * SPREAD_MS, 0, { signal })
        .then(() => follower.repeat(request, signal))
        .catch((error: unknown) => signal.aborted || console.error(`A request failed: ${messageOf(error)}`));
  });
  const overview = required(PAGES["/"], "overview");
  await load(page, overview.path(subjects), overview.drawn);
  await sleep(2 * SPREAD_MS);

  const times: Record<"browser" | "day", number[]> = { browser: [], day: [] };
  for (let day = 0; day < DAYS; day++) {
    await clearQueue(api, desk);
    const date = nextTradingDay(required((await api.desks.get.query({ desk })).date, "date"));
    const shown = dayShown(page);
    await sleep(DAY_MS / 2);
    commits = [];
    await api.manageDesks.step.mutate({ desk });
    const committed = (): number => required(commits[0], "commit");
    times.browser.push((await shown) - committed());
    await sleep(DAY_MS / 2);
    for (const follower of followers) {
      while (!follower.heardOf(date) && Date.now() < committed() + PATIENCE_MS) await sleep(50);
      times.day.push(required(follower.heardOf(date), "arrival") - committed());
    }
  }
  over.abort();
  await page.close();

  const row = (ms: number[]): object => ({ samples: ms.length, median: median(ms), p95: p95(ms) });
  console.log(`\nFrom a day's commit, with ${WATCHERS.length} overviews open: milliseconds`);
  console.table({ "on the screen": row(times.browser), "at the other clients": row(times.day) });
}
