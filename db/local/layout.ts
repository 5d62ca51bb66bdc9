import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, PASS_THROUGH, prepareHome, runFolder } from "@/server/platform/home";
import { type Account, accountFor, handOver } from "./account";

export const SUPERUSER = "countersign";
/** Only part of the socket's name: the cluster has no TCP port. */
export const SOCKET_PORT = 5432;

/** Where a home keeps its cluster, and who runs it. */
export interface Layout {
  folder: string;
  data: string;
  log: string;
  run: string;
  /** Private, which is all that keeps other users out: the cluster asks for no password. */
  socketFolder: string;
  account: Account;
}

export function prepareLayout(home: string): Layout {
  const folder = makeFolder(join(prepareHome(home), "postgres"), PASS_THROUGH);
  const data = join(folder, "data");
  const account = accountFor(data);
  const run = runFolder(home);
  const socketFolder = handOver(makeFolder(join(run, "socket"), 0o700), account);
  return { folder, data, log: join(folder, "server.log"), run, socketFolder, account };
}

export function hasCluster(home: string): boolean {
  return existsSync(home) && existsSync(/* turbopackIgnore: true */ prepareLayout(home).data);
}

/** Spells out what PG* variables in the environment could otherwise change. */
export function urlOf({ socketFolder }: Layout): string {
  return `postgres://${SUPERUSER}@/postgres?host=${socketFolder}&port=${SOCKET_PORT}&sslmode=disable`;
}
