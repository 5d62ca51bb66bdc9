import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { basename, join } from "node:path";
import { CountersignError } from "@/server/platform/errors";
import { makeFolder, runFolder } from "@/server/platform/home";

/** Longer than a server waits for its desks. */
const STOP_WAIT_MS = 45_000;

/**
 * Each server listens on a private socket, and a connection to it is the request to stop. A pid file could name
 * a stranger after a crash, whereas a dead server's socket reaches nobody.
 */
export async function listenForStop(home: string, onStop: () => void): Promise<void> {
  const path = join(socketsOf(home), `${process.pid}.sock`);
  const remove = (): void => rmSync(path, { force: true });
  remove();
  const server = createServer((socket) => {
    socket.on("error", () => socket.destroy());
    onStop();
  });
  await once(server.listen(path).unref(), "listening");
  process.once("exit", remove);
}

/** Stops every server of this home, waits until each has exited, and returns how many there were. */
export async function stopServers(home: string): Promise<number> {
  const folder = socketsOf(home);
  const stopped = await Promise.all(readdirSync(folder).map((name) => stopServer(join(folder, name))));
  return stopped.filter(Boolean).length;
}

async function stopServer(path: string): Promise<boolean> {
  const socket = connect(path).resume();
  try {
    await once(socket, "connect");
  } catch {
    rmSync(path, { force: true });
    return false;
  }
  const deadline = AbortSignal.timeout(STOP_WAIT_MS);
  // The connection ends, or breaks, when the process does.
  await once(socket, "close", { signal: deadline }).catch(() => socket.destroy());
  if (deadline.aborted) {
    throw new CountersignError("unavailable", `The server, process ${basename(path, ".sock")}, does not stop.`);
  }
  return true;
}

function socketsOf(home: string): string {
  return makeFolder(join(runFolder(home), "servers"), 0o700);
}
