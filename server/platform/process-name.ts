import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const TAG = "countersign.tag";
const HAS_PULSE = "countersign.has-pulse";

// Threads inherit this, and so do the copies that Next.js makes of this module.
if (!getEnvironmentData(TAG)) setEnvironmentData(TAG, randomBytes(2).toString("hex"));

/** The tag tells containers apart, which can share both a host name and a process id. */
export const PROCESS_NAME = `${hostname().slice(0, 36)}:${process.pid}:${getEnvironmentData(TAG)}`;

/** With a process's name after it, it fits in Postgres's `application_name`, which holds 63 bytes. */
export const SESSION_PREFIX = "countersign ";

/** From now on this process's sessions carry its name, which lets peers end them should it fall silent. */
export function promisePulse(): void {
  setEnvironmentData(HAS_PULSE, true);
}

export function sessionName(): string {
  return getEnvironmentData(HAS_PULSE) ? SESSION_PREFIX + PROCESS_NAME : "countersign";
}
