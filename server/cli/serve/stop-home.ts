import { existsSync, rmSync } from "node:fs";
import { stopCluster } from "@/db/local/cluster";
import { runFolder } from "@/server/platform/home";
import { stopServers } from "./control";

/** Stops all that runs from a home, servers first so that their desks can commit, and says what was running. */
export async function stopHome(home: string): Promise<{ server: boolean; database: boolean }> {
  if (!existsSync(home)) return { server: false, database: false };
  const { stopped, elsewhere } = await stopServers(home);
  const database = await stopCluster(home);
  if (elsewhere === 0) rmSync(runFolder(home), { recursive: true, force: true });
  return { server: stopped > 0, database };
}
