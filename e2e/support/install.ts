import { once } from "node:events";
import { type APIRequestContext, expect } from "@playwright/test";
import { createTRPCClient, httpLink } from "@trpc/client";
import postgres from "postgres";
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
  const gatekeeper = postgres(url, { max: 1, max_lifetime: null, backoff: 0.1 });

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

  /** Runs a statement in the middle of each of a desk's commits that goes beyond `seq`. Returns how to undo that. */
  async function duringCommits(desk: string, seq: number, statement: string) {
    const name = `during_${desk}_${seq}`;
    await sql.unsafe(`
      create function ${name}() returns trigger language plpgsql as $$ begin ${statement}; return new; end $$;
      create trigger ${name} after update of last_seq on desks for each row
        when (new.name = '${desk}' and new.last_seq > ${seq}) execute function ${name}()`);
    return () => sql.unsafe(`drop function ${name} cascade`);
  }

  /** Holds the desk's first commit beyond `seq` half done. `reached` gives the name of the process that is making it. */
  async function gate(desk: string, seq: number) {
    await gatekeeper`select pg_advisory_lock(${seq})`;
    await duringCommits(desk, seq, `perform pg_advisory_xact_lock_shared(${seq})`);
    const waiter = async (): Promise<string | undefined> =>
      (
        await sql`select application_name from pg_locks join pg_stat_activity using (pid)
          where locktype = 'advisory' and not granted and objsubid = 1 and objid = ${seq}`
      )[0]?.application_name;
    return {
      async reached() {
        await expect.poll(waiter, TAKEOVER).toBeDefined();
        return required(await waiter(), "writer");
      },
      open: () => gatekeeper`select pg_advisory_unlock(${seq})`,
    };
  }

  async function committed(desk: string) {
    return Number((await sql`select last_seq from desks where name = ${desk}`)[0]?.last_seq ?? 0);
  }

  /** Waits until every paper desk has committed again. */
  async function expectTrading() {
    for (const desk of desks) {
      let before = Infinity;
      await expect(async () => {
        const now = await committed(desk);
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
    await Promise.all([...started.map(({ done }) => done), gatekeeper.end({ timeout: 0 }), closeDatabase(db)]);
    await removeHome(home);
  }

  const writers = async () => (await readRoster(db)).posts.map(({ writer }) => writer);
  return {
    home,
    url,
    db,
    sql,
    start,
    cli,
    addOperator,
    close,
    duringCommits,
    gate,
    committed,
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
