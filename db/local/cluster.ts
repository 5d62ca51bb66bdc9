import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { findBinaries } from "./binaries";
import { createCluster } from "./create";
import { type Layout, prepareLayout, SOCKET_PORT, urlOf } from "./layout";
import { failure, runProgram } from "./run-program";

/** How long a racing start, or the remains of a killed server, may hold the data folder. */
const LOCK_WAIT_MS = 15_000;
/** Replaying a full write-ahead log after a crash takes a while. */
const RECOVERY_WAIT_SECONDS = 300;
const RETRY_MS = 100;
const STILL_LOCKED = /lock file .* (already exists|is empty)|shared memory block .* still in use/;
const CANNOT_CONNECT_NOW = "57P03";

/** Attaches to the home's private cluster, creating and starting it as needed, and returns its URL. */
export async function startCluster(home: string): Promise<string> {
  const layout = prepareLayout(home);
  if ((await settledState(layout)) === "up") return urlOf(layout);

  await createCluster(layout, await binariesFor(layout));
  // Looked up again, since a racing start may have made the cluster with another version.
  const pgCtl = join(await binariesFor(layout), "pg_ctl");
  const options = `-c listen_addresses= -k ${layout.socketFolder} -p ${SOCKET_PORT}`;
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    const output = await runProgram(layout, pgCtl, ["start", "-s", "-t", `${RECOVERY_WAIT_SECONDS}`, "-o", options]);
    if ((await settledState(layout)) === "up") return urlOf(layout);
    const mayPass = output === null || STILL_LOCKED.test(output);
    if (!mayPass || Date.now() > deadline) throw failure(layout, "start", output ?? "it does not answer");
    await sleep(RETRY_MS);
  }
}

/** Returns whether the cluster was running. */
export async function stopCluster(home: string): Promise<boolean> {
  if (!existsSync(join(home, "postgres"))) return false;
  const layout = prepareLayout(home);
  // pg_ctl signals whatever process its pid file names, so it is called only for a server that answers.
  if ((await stateOf(layout)) === "down") return false;
  const pgCtl = join(await binariesFor(layout), "pg_ctl");
  const output = await runProgram(layout, pgCtl, ["stop", "-s", "-m", "fast", "-t", `${RECOVERY_WAIT_SECONDS}`]);
  if (output !== null && (await stateOf(layout)) !== "down") throw failure(layout, "stop", output);
  return true;
}

function binariesFor(layout: Layout): Promise<string> {
  const versionFile = join(layout.data, "PG_VERSION");
  const major = existsSync(versionFile) ? Number(readFileSync(versionFile, "utf8")) : undefined;
  return findBinaries(layout.run, layout.account, major);
}

type State = "up" | "changing" | "down";

/** Found by connecting: `pg_ctl status` still says "running" for a while after a kill. */
async function stateOf(layout: Layout): Promise<State> {
  const sql = postgres(urlOf(layout), { max: 1, fetch_types: false });
  try {
    await sql`select 1`;
    return "up";
  } catch (error) {
    if (!(error instanceof postgres.PostgresError)) return "down";
    return error.code === CANNOT_CONNECT_NOW ? "changing" : "up";
  } finally {
    await sql.end({ timeout: 0 });
  }
}

/** Waits out a start, a recovery or a shutdown that is under way. */
async function settledState(layout: Layout): Promise<State> {
  const deadline = Date.now() + RECOVERY_WAIT_SECONDS * 1000;
  for (;;) {
    const state = await stateOf(layout);
    if (state !== "changing" || Date.now() > deadline) return state;
    await sleep(RETRY_MS);
  }
}
