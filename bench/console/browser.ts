import { type Browser, chromium, type Page } from "@playwright/test";
import { findBrowser } from "@/server/cli/setup/browser.js";
import type { Install } from "./install";
import { GRAPH, PAGES } from "./pages";
import { type Subjects, upTo } from "./subjects";
import { type Case, timed } from "./timing";

export async function withBrowser(work: (browser: Browser) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: (await findBrowser()) || undefined });
  await work(browser).finally(() => browser.close());
}

export async function signedInPage(browser: Browser, { url }: Install, cookie: string): Promise<Page> {
  const context = await browser.newContext({ baseURL: url, viewport: { width: 1440, height: 900 } });
  await context.addCookies(
    cookie.split("; ").map((pair) => {
      const [name = "", value = ""] = pair.split("=");
      return { name, value, url };
    }),
  );
  return context.newPage();
}

/** From asking for an address until the page is live, nothing on it is loading, and its chart or graph is drawn. */
export async function load(page: Page, path: string, drawn = "body"): Promise<void> {
  await page.goto(path, { waitUntil: "commit" });
  await page.waitForFunction(
    (selector) =>
      document.readyState === "complete" &&
      (document.querySelector("[data-testid=live-status]")?.textContent ?? "Live") === "Live" &&
      !document.querySelector("[role=status][aria-label=Loading]") &&
      document.querySelector(selector),
    drawn,
  );
}

/** From a click on a row of the list to its graph's edges, timed in the page. */
async function clickThrough(page: Page, s: Subjects): Promise<number> {
  await load(page, `/decisions?desk=council&to=${s.days.toSorted().at(-1 - upTo(10))}`);
  const link = page.getByRole("table", { name: "Decisions" }).getByRole("link").first();
  return link.evaluate(async (element: HTMLElement, edge) => {
    const started = performance.now();
    element.click();
    while (!document.querySelector(edge)) await new Promise(requestAnimationFrame);
    return performance.now() - started;
  }, GRAPH);
}

export function loadsIn(browser: Browser): Case[] {
  const pages = new Map<Subjects, Page>();
  const inPage = (name: string, time: (page: Page, s: Subjects) => Promise<number>): Case => ({
    name,
    async time(s) {
      const page = pages.get(s) ?? (await signedInPage(browser, s.install, s.cookies.owner));
      pages.set(s, page);
      return time(page, s);
    },
  });
  return [
    ...Object.entries(PAGES).map(([name, { path, drawn }]) =>
      inPage(name, (page, s) => timed(() => load(page, path(s), drawn))),
    ),
    inPage("a graph, from a click", clickThrough),
  ];
}
