import postgres, { type Sql } from "postgres";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { sessionName } from "@/server/platform/process-name";
import { settings } from "@/server/platform/settings";
import { type Database, wrap } from "./client";
import { assertRoomInHome } from "./disk";
import { startCluster } from "./local/cluster";
import { applyMigrations } from "./migrate";

const CONNECT_TIMEOUT_SECONDS = 10;
const CLOSE_TIMEOUT_SECONDS = 5;
/** Many processes share the server's few connections. */
const IDLE_TIMEOUT_SECONDS = 30;
/** The driver's own pause grows to 20 seconds, by which it would miss the end of an outage. */
const RECONNECT_AFTER_SECONDS = 0.25;

/** Opens `url`, by default DATABASE_URL or else the home's private cluster, and brings its schema up to date. */
export async function openDatabase(url: string | undefined = settings().databaseUrl): Promise<Database> {
  const target = url ?? (await startLocal());
  const connection = connect(target, { max: 1 });
  try {
    await assertReachable(connection);
    await applyMigrations(wrap(connection));
  } finally {
    await connection.end({ timeout: 0 });
  }
  return wrap(connect(target));
}

export function startLocal(): Promise<string> {
  return startCluster(settings().home).catch((error: unknown) => {
    // On a full disk Postgres cannot even log why it does not start.
    assertRoomInHome();
    throw error;
  });
}

/** One connection to the database as it is, which nothing migrates. `stop` breaks it, and so ends its transaction. */
export async function withBareDatabase<T>(work: (db: Database) => Promise<T>, stop?: AbortSignal): Promise<T> {
  const connection = connect(settings().databaseUrl ?? (await startLocal()), { max: 1 });
  const end = (): Promise<void> => connection.end({ timeout: 0 });
  stop?.addEventListener("abort", end);
  try {
    stop?.throwIfAborted();
    await assertReachable(connection);
    return await work(wrap(connection));
  } finally {
    await end();
  }
}

export async function closeDatabase(db: Database): Promise<void> {
  await db.$client.end({ timeout: CLOSE_TIMEOUT_SECONDS });
}

/** Connects when first used, and neither starts nor migrates anything. */
export function connect(url: string, options: { max?: number } = {}): Sql {
  return postgres(url, {
    ...options,
    connect_timeout: CONNECT_TIMEOUT_SECONDS,
    idle_timeout: IDLE_TIMEOUT_SECONDS,
    backoff: () => RECONNECT_AFTER_SECONDS,
    // The driver prints notices on standard output, which belongs to the command.
    onnotice: () => {},
    connection: { application_name: sessionName(), TimeZone: "UTC" },
  });
}

async function assertReachable(connection: Sql): Promise<void> {
  try {
    await connection`select 1`;
  } catch (error) {
    assertRoomInHome();
    const { path, host, port } = connection.options;
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    const message = `Cannot reach the database at ${path || `${host}:${port}`}: ${messageOf(cause)}.`;
    throw new CountersignError("unavailable", message, { cause });
  }
}
