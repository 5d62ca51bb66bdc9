import type { Database } from "@/db/client";
import { isHomeFull } from "@/db/disk";
import { OUTAGES, type Outage, outageOf } from "@/db/outage";
import { flagsIn, heldLocks } from "@/server/orchestrator/placement/roster";
import { rest } from "@/server/platform/waiting";

/** A network that drops packets gives no error for minutes. */
const ANSWER_WITHIN_MS = 5_000;

/** Why nothing trades. It holds nothing that a stranger may not read. */
interface Trouble {
  kind: Outage | "no-worker";
  message: string;
}

const NO_WORKER: Trouble = {
  kind: "no-worker",
  message: "No worker is running, so no desk trades and no job runs. Start one with countersign worker.",
};

function troubleOf(kind: Outage): Trouble {
  const remedy = kind === "disk-full" ? "there is room again" : "that is mended";
  const message = `Trading has stopped, as ${OUTAGES[kind]}. Nothing is lost, and it goes on by itself once ${remedy}.`;
  return { kind, message };
}

async function askDatabase(db: Database): Promise<Trouble | null> {
  const flags = flagsIn(await heldLocks(db));
  if (flags.diskFull.length > 0) return troubleOf("disk-full");
  const readOnly = await db.$client`select where current_setting('transaction_read_only') = 'on'`;
  if (readOnly.count > 0) return troubleOf("database-read-only");
  return flags.present.length === 0 ? NO_WORKER : null;
}

export async function currentTrouble(db: Database): Promise<Trouble | null> {
  if (isHomeFull()) return troubleOf("disk-full");
  const answered = new AbortController();
  return Promise.race([
    askDatabase(db).catch((error: unknown) => troubleOf(outageOf(error) ?? "database-away")),
    rest(ANSWER_WITHIN_MS, answered.signal).then(() => troubleOf("database-away")),
  ]).finally(() => answered.abort());
}
