import type { Browser, BrowserContextOptions } from "@playwright/test";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { enqueue } from "@/server/orchestrator/inbox";
import { createDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { expect, signIn } from "./fixtures";
import { PASSWORD, startProduct } from "./product";

export type StaffedProduct = Awaited<ReturnType<typeof startStaffedProduct>>;

/** A product of its own with two people, `day` and `night`, who may halt it without disturbing other tests. */
export async function startStaffedProduct(browser: Browser) {
  const product = await startProduct();
  const db = await openDatabase(await startCluster(product.home));
  for (const name of ["day", "night"])
    await product.addPerson(`${name}@example.com`, ["operator", "admin"], "confidential");
  // The first desks would otherwise add requests of their own while a test counts them.
  await expect.poll(() => db.$client`select from desks where name = 'council'`).toHaveLength(1);
  await db.$client`update desks set archived_at = now()`;

  return {
    ...product,

    async pageOf(name: "day" | "night", options: BrowserContextOptions = {}, url = product.url) {
      const page = await browser.newPage({ baseURL: url, viewport: { width: 1280, height: 800 }, ...options });
      await signIn(page.request, url, { email: `${name}@example.com`, password: PASSWORD });
      return page;
    },

    /** Makes a fast desk on which every order waits for a person. It holds nothing, so its first is a buy. */
    async addDesk(name: string) {
      const config = deskConfigSchema.parse({
        feed: { kind: "simulated", symbols: 10, start: "2018-01-02", days: 700, seed: 1, edge: 1 },
        from: "2019-06-03",
        mode: "two-phase",
        standIn: { escalations: "reject", until: "2019-06-28" },
      });
      const desk = required(await createDesk(db, { name, kind: "paper", config }), "free name");
      await db.transaction((tx) => enqueue(tx, desk, { do: "set-clock", secondsPerDay: 0.1, by: "host" }));
    },

    /** Waits for a buy on the desk, whose clock then holds, and returns the address of its card. */
    async nextBuy(desk: string) {
      const open = () => db.$client`
        select seq from queue join desks on desks.id = queue.desk
        where name = ${desk} and state = 'open' and title like 'Buy%' order by seq`;
      await expect.poll(open, { timeout: 40_000 }).not.toHaveLength(0);
      return `/approvals?request=${desk}.${(await open())[0]?.seq}`;
    },

    async stop() {
      await closeDatabase(db);
      await product.stop();
    },
  };
}
