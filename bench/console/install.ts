import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "@playwright/test";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import superjson from "superjson";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import { signIn } from "@/e2e/support/fixtures";
import type { AppRouter } from "@/server/api/root";
import { stopHome } from "@/server/cli/serve/stop-home";
import { startCli } from "@/server/testing/cli";
import { PASSWORD } from "@/server/testing/people";
import { removeHome } from "@/server/testing/scratch-home";
import { countEvents, fill } from "./fill";

/** Each run adds to a home. One that has grown by more than this is made again. */
const MAX_GROWTH = 1.1;

export interface Install {
  home: string;
  db: Database;
  events: number;
  /** These two change at each start. */
  url: string;
  server?: ReturnType<typeof startCli>;
}

/** The home in `folder` with this many events, which is made unless an earlier run left it there. */
export async function openInstall(folder: string, size: number): Promise<Install> {
  const home = join(folder, String(size));
  const mark = join(home, "filled");
  if (!existsSync(mark)) await removeHome(home);
  process.env.COUNTERSIGN_HOME = home;
  const db = await openDatabase(await startCluster(home));
  if (!existsSync(mark)) await fill(db, size);
  const events = await countEvents(db);
  writeFileSync(mark, "");
  if (events < size * MAX_GROWTH) return { home, db, events, url: "" };
  await closeDatabase(db);
  await removeHome(home);
  return openInstall(folder, size);
}

export async function serve(install: Install): Promise<void> {
  const env = { COUNTERSIGN_HOME: install.home, DATABASE_URL: "" };
  const server = startCli(["serve", "--port", "0", "--json"], { env });
  server.child.stderr.pipe(process.stderr);
  install.server = server;
  await Promise.race([once(server.child.stdout, "data"), server.done]);
  install.url = JSON.parse(server.output.stdout).url;
}

/** Stops the server and its database. */
export async function stop({ home, server }: Install): Promise<void> {
  await stopHome(home);
  await server?.done;
}

/** Signs in, and returns the cookie header. It lasts through a restart. */
export async function cookieOf({ url }: Install, name: string): Promise<string> {
  const context = await request.newContext();
  await signIn(context, url, { email: `${name}@example.com`, password: PASSWORD });
  const { cookies } = await context.storageState();
  await context.dispose();
  return cookies.map((cookie) => `${cookie.name}=${cookie.value}`).join("; ");
}

export type Api = TRPCClient<AppRouter>;

export function apiOf({ url }: Install, cookie: string): Api {
  const link = httpLink({ url: `${url}/api/trpc`, transformer: superjson, headers: { cookie } });
  return createTRPCClient<AppRouter>({ links: [link] });
}

/** A server that meets a new log first builds its Merkle tree, which would run beside the measurements. */
export async function untilSigned(api: Api): Promise<void> {
  while ((await api.audit.logs.query()).logs.some(({ checkpoint }) => !checkpoint)) await sleep(500);
}

/** Rejects the trades that hold a desk's clock, so that it can step. */
export async function clearQueue(api: Api, desk: string): Promise<void> {
  const { folds } = await api.approvals.waiting.query();
  const requests = folds
    .flatMap(({ first, twins }) => [first, ...twins])
    .filter((request) => request.desk === desk && request.topic === "trade");
  if (requests.length > 0) await api.approvals.rejectMany.mutate({ requests, reason: "Not today" });
}
