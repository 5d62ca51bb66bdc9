import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync } from "node:fs";
import { open } from "node:fs/promises";
import { join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { CountersignError } from "@/server/platform/errors";
import { isOpenToPostgres } from "@/server/platform/home";
import type { Layout } from "./layout";

/** Runs initdb or pg_ctl on a data folder. Returns null on success, else what it and the server logged meanwhile. */
export async function runProgram(
  layout: Layout,
  program: string,
  args: string[],
  data: string = layout.data,
): Promise<string | null> {
  // Nothing is inherited: the environment may hold secrets, or PG* variables meant for another server.
  const env: NodeJS.ProcessEnv = {
    PGDATA: pathForPostgres(layout, data),
    PATH: "/usr/bin:/bin",
    LC_ALL: "C",
    TZ: "UTC",
    NODE_ENV: process.env.NODE_ENV,
  };
  const log = openSync(layout.log, "a", 0o600);
  const folder = openSync(layout.folder, "r");
  const start = fstatSync(log).size;
  try {
    const child = spawn(program, args, { ...layout.account, cwd: "/", env, stdio: ["ignore", log, log, folder] });
    const [status] = await once(child, "exit");
    return status === 0 ? null : await text((await open(layout.log)).createReadStream({ start }));
  } finally {
    closeSync(log);
    closeSync(folder);
  }
}

/** Under a private folder of root's, Postgres is handed its own folder as descriptor 3, so nothing is loosened. */
function pathForPostgres(layout: Layout, data: string): string {
  if (isOpenToPostgres(layout.folder)) return data;
  if (process.platform === "linux") return join("/proc/self/fd/3", relative(layout.folder, data));
  throw new CountersignError(
    "unavailable",
    `Postgres cannot run as root, and no other account can enter ${layout.folder}. Set another COUNTERSIGN_HOME.`,
  );
}

export function failure(layout: Layout, verb: string, output: string): CountersignError {
  const cause = output.match(/(?:FATAL|PANIC|error): +(.*)/)?.[1] ?? output.trim().split("\n").at(-1);
  return new CountersignError("unavailable", `Cannot ${verb} the local database: ${cause}. See ${layout.log}.`);
}
