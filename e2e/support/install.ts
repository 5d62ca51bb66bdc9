import { once } from "node:events";
import { type APIRequestContext, expect } from "@playwright/test";
import { createTRPCClient, httpLink } from "@trpc/client";
import superjson from "superjson";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import type { AppRouter } from "@/server/api/root";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { enqueue } from "@/server/orchestrator/inbox";
import { readRoster } from "@/server/orchestrator/placement/roster";
import { createDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { SESSION_PREFIX } from "@/server/platform/process-name";
import { runCli, startCli } from "@/server/testing/cli";
import { removeHome } from "@/server/testing/scratch-home";
import { openCommits } from "./commits";
import { PASSWORD } from "./product";

/** What the product promises, from a fault to another process having taken over. */
export const TAKEOVER = { timeout: 30_000, intervals: [100] };

export type Install = Awaited<ReturnType<typeof openInstall>>;

/** A database with small, quick paper desks and no process yet. With `isRemote` the processes are given its URL. */
export async function openInstall(home: string, desks: string[], { isRemote }: { isRemote: boolean }) {
  const url = await startCluster(home);
  const db = await openDatabase(url);
  const sql = db.$client;
  const env = { COUNTERSIGN_HOME: home, DATABASE_URL: isRemote ? url : undefined, COUNTERSIGN_MODEL: undefined };
  const started: ReturnType<typeof startCli>[] = [];
  const commits = openCommits(url);

  for (const [seed, name] of desks.entries()) {
    const config = deskConfigSchema.parse({
      feed: { kind: "simulated", symbols: 4, start: "2020-01-01", days: 2_500, seed, edge: 1 },
      from: "2021-01-01",
      standIn: { escalations: "approve", until: null },
    });
    await db.transaction(async (tx) => {
      const desk = required(await createDesk(tx, { name, kind: "paper", config }), name);
      await enqueue(tx, desk, { do: "set-clock", secondsPerDay: 0.2, by: "host" });
    });
  }

  async function start(...args: string[]) {
    const process = startCli([...args, "--json"], { env });
    started.push(process);
    await Promise.race([once(process.child.stdout, "data"), process.done]);
    expect(process.output.stdout, process.output.stderr).not.toBe("");
    const { url = "", worker = "" } = JSON.parse(process.output.stdout);
    return { ...process, url: String(url), name: SESSION_PREFIX + worker };
  }

  const cli = (args: string[], stdin?: string) => runCli(args, { env, stdin });

  async function addOperator() {
    const person = { email: "operator@example.com", password: PASSWORD };
    await cli(["user", "add", "--email", person.email, "--role", "operator", "--password-stdin"], PASSWORD);
    return person;
  }

  /** Waits until every paper desk has committed again. */
  async function expectTrading() {
    for (const desk of desks) {
      let before = Infinity;
      await expect(async () => {
        const now = await commits.committed(desk);
        before = Math.min(before, now);
        expect(now).toBeGreaterThan(before);
      }).toPass(TAKEOVER);
    }
  }

  /** A worker that has heard the request to stop takes no more desks. */
  async function expectStopping(worker: string) {
    await expect.poll(async () => (await readRoster(db)).flags.present, TAKEOVER).not.toContain(worker);
  }

  async function expectWhole() {
    expect(await cli(["audit", "verify"])).toMatchObject({ status: 0 });
    const twice = await sql`
      select from paper_orders group by desk, date, symbol, side having count(*) > 1
      union all select from fills group by desk, "order" having count(*) > 1`;
    expect(twice.count).toBe(0);
  }

  async function close() {
    for (const { child } of started) child.kill("SIGKILL");
    await Promise.all([...started.map(({ done }) => done), commits.close(), closeDatabase(db)]);
    await removeHome(home);
  }

  const writers = async () => (await readRoster(db)).posts.map(({ writer }) => writer);
  return {
    ...commits,
    home,
    url,
    db,
    sql,
    start,
    cli,
    addOperator,
    close,
    writers,
    expectTrading,
    expectStopping,
    expectWhole,
  };
}

/** A console's API, as whoever is signed in to `request`. */
export async function apiOf(request: APIRequestContext, url: string) {
  const cookie = (await request.storageState()).cookies.map(({ name, value }) => `${name}=${value}`).join("; ");
  const link = httpLink({ url: `${url}/api/trpc`, transformer: superjson, headers: { cookie } });
  return createTRPCClient<AppRouter>({ links: [link] });
}
