import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "@/server/platform/project-root";

const SECONDS = 8;

interface PeerResult {
  perSecond: number;
  medianMs: number;
  bytesEach: number;
}

/** Each peer with the number of decisions in flight at which it is fastest. */
export const PEERS = { "langgraph-exit": 16, "langgraph-sync": 64, dbos: 64 };

export function runPeer(name: string, inFlight: number, databaseUrl: string): PeerResult {
  const cwd = join(projectRoot(), "bench", "peers");
  if (!existsSync(join(cwd, "node_modules")))
    execFileSync("npm", ["ci", "--ignore-scripts"], { cwd, stdio: ["ignore", 2, 2] });
  const env = { ...process.env, DATABASE_URL: databaseUrl };
  const output = execFileSync(process.execPath, ["run.js", name, String(SECONDS), String(inFlight)], {
    cwd,
    env,
    encoding: "utf8",
  });
  return JSON.parse(output.trim().split("\n").at(-1) ?? "");
}
