import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { projectRoot } from "@/server/platform/project-root";

const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** Runs the built command line in a home, and throws if it fails. */
export function countersign(home: string, ...args: string[]): { stdout: string; peakMb: number } {
  const program = join(projectRoot(), "dist", "countersign.js");
  const env = { ...process.env, COUNTERSIGN_HOME: home, DATABASE_URL: "" };
  const run = spawnSync(process.execPath, ["--import", REPORT_PEAK, program, ...args], {
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (run.status !== 0) throw new Error(run.stderr);
  return { stdout: run.stdout, peakMb: Math.round(Number(/peak (\d+)/.exec(run.stderr)?.[1]) / 1024) };
}
