import { execFileSync, spawnSync } from "node:child_process";
import { chownSync, statSync } from "node:fs";
import { isRoot } from "@/server/platform/home";

/** Who runs Postgres. Empty means the current user. */
export interface Account {
  uid?: number;
  gid?: number;
}

/** Postgres refuses root, so root borrows an account: the one that owns the data, else `postgres`, else `nobody`. */
export function accountFor(dataFolder: string): Account {
  if (!isRoot()) return {};
  const data = statSync(dataFolder, { throwIfNoEntry: false });
  if (data && data.uid !== 0) return { uid: data.uid, gid: data.gid };
  const name = spawnSync("/usr/bin/id", ["postgres"]).status === 0 ? "postgres" : "nobody";
  const id = (flag: string): number => Number(execFileSync("/usr/bin/id", [flag, name], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export function handOver(folder: string, { uid, gid }: Account): string {
  if (uid !== undefined && gid !== undefined) chownSync(folder, uid, gid);
  return folder;
}
