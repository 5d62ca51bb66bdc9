import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startCluster } from "@/db/local/cluster";
import { stopHome } from "@/server/cli/serve/stop-home";

/** A home with its own Postgres, set up as a user's is (so with fsync on), for the length of `work`. */
export async function withScratchHome<T>(work: (home: string, databaseUrl: string) => Promise<T>): Promise<T> {
  const home = mkdtempSync(join(tmpdir(), "countersign-bench-"));
  try {
    return await work(home, await startCluster(home));
  } finally {
    await stopHome(home);
    rmSync(home, { recursive: true, force: true });
  }
}
