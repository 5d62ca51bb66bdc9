import { messageOf } from "@/server/platform/errors";
import type { DeskEvent } from "./event";
import { type Attempt, MAX_ATTEMPTS } from "./events";

const FIRST_BACKOFF_MS = 200;

/**
 * A committed event on its way to a subscriber outside the process. The event's id is the same on every attempt and
 * after any restart, so a receiver that keys its work by it can tell a repeat.
 */
export interface Delivery {
  event: DeskEvent;
  agent: string;
  subscription: number;
  attempts: Attempt[];
  /** It was found in the outbox at start, so an earlier process may already have delivered it. */
  recovered: boolean;
}

export interface RelayPorts {
  now(): number;
  sleep(ms: number): Promise<void>;
  saveAttempts(delivery: Delivery): Promise<void>;
}

/** Tries a delivery with back-off. Returns null once it has failed too often and belongs with the dead letters. */
export async function relay<Answer>(
  delivery: Delivery,
  send: () => Promise<Answer>,
  ports: RelayPorts,
): Promise<{ answer: Answer } | null> {
  const { attempts } = delivery;
  while (attempts.length < MAX_ATTEMPTS) {
    if (attempts.length > 0) await ports.sleep(FIRST_BACKOFF_MS * 4 ** (attempts.length - 1));
    try {
      return { answer: await send() };
    } catch (error) {
      attempts.push({ at: ports.now(), error: messageOf(error) });
      await ports.saveAttempts(delivery);
    }
  }
  return null;
}
