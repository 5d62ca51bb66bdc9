import type { Database } from "@/db/client";
import { isOutage } from "@/db/outage";
import { alongside } from "@/server/platform/alongside";
import { log } from "@/server/platform/log";
import { tally } from "@/server/platform/tally";
import { anchorLog } from "./anchor";
import { findingIn } from "./finding";
import { Notary } from "./notary";
import { listLogs } from "./stored-log";

const SIGN_EVERY_MS = 10_000;
/** Finding a log broken can mean reading all of it. */
const RETRY_BROKEN_MS = 600_000;

/** Signs every log that has grown: at once, every ten seconds while `work` runs, and when it ends. */
export function whileAnchoring<T>(db: Database, work: () => Promise<T>, afterRound?: () => Promise<void>): Promise<T> {
  const refusedAt = new Map<string, number>();

  async function anchorAll(): Promise<void> {
    const notary = await Notary.of(db);
    for (const { name, size } of await listLogs(db)) {
      if (size === 0 || Date.now() - (refusedAt.get(name) ?? 0) < RETRY_BROKEN_MS) continue;
      try {
        if (notary.latest(name)?.size !== size) await anchorLog(db, notary, name);
      } catch (error) {
        const { where, problem } = findingIn(error);
        refusedAt.set(name, Date.now());
        tally("audit-failure", name);
        log("error", "No checkpoint was signed. Run countersign audit verify", { log: name, where, error: problem });
      }
    }
    await afterRound?.();
  }

  const round = (): Promise<void> =>
    anchorAll().catch((error: unknown) => {
      if (!isOutage(error)) log("error", "No checkpoint was signed", { error });
    });
  return alongside(work, round, SIGN_EVERY_MS);
}
