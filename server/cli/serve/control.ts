import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { CountersignError } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import { makeFolder, runFolder } from "@/server/platform/home";

/** Longer than a server takes to stop. */
const STOP_WAIT_MS = 45_000;
/** Short, as a socket's whole path must be. */
const THIS_HOST = `@${sha256(hostname()).slice(0, 4)}`;

/**
 * Each server listens on a private socket, and a connection to it is the request to stop. A pid file could name
 * a stranger after a crash, whereas a dead server's socket reaches nobody.
 */
export async function listenForStop(home: string, onStop: () => void): Promise<void> {
  // Containers that share a home can all have one process id.
  const path = join(socketsOf(home), `${process.pid}.${randomBytes(2).toString("hex")}${THIS_HOST}`);
  const server = createServer((socket) => {
    socket.on("error", () => socket.destroy());
    onStop();
  });
  await once(server.listen(path).unref(), "listening");
  process.once("exit", () => rmSync(path, { force: true }));
}

/** Stops the home's servers on this machine, and waits until each has exited. `elsewhere` counts other machines'. */
export async function stopServers(home: string): Promise<{ stopped: number; elsewhere: number }> {
  const folder = socketsOf(home);
  const stopped = await Promise.all(readdirSync(folder).map((name) => stopServer(join(folder, name))));
  const elsewhere = readdirSync(folder).filter((name) => name.includes("@") && !name.endsWith(THIS_HOST));
  return { stopped: stopped.filter(Boolean).length, elsewhere: elsewhere.length };
}

async function stopServer(path: string): Promise<boolean> {
  const socket = connect(path).resume();
  try {
    await once(socket, "connect");
  } catch {
    if (path.endsWith(THIS_HOST)) rmSync(path, { force: true });
    return false;
  }
  const deadline = AbortSignal.timeout(STOP_WAIT_MS);
  // The connection ends, or breaks, when the process does.
  await once(socket, "close", { signal: deadline }).catch(() => socket.destroy());
  if (deadline.aborted) {
    throw new CountersignError("unavailable", `The server, process ${parseInt(basename(path), 10)}, does not stop.`);
  }
  return true;
}

function socketsOf(home: string): string {
  return makeFolder(join(runFolder(home), "servers"), 0o700);
}
