import { setTimeout as sleep } from "node:timers/promises";
import { settings } from "@/server/platform/settings";

export interface Keys {
  key: string;
  secret?: string;
  passphrase?: string;
}

/** How a connector reaches its service. */
export interface Link {
  keys: Keys;
  isReal: boolean;
  timeoutMs: number;
  /** How long one call may wait in all for a rate limit to pass. */
  patienceMs: number;
}

/** An order that waited longer would rest on checks that are no longer true. */
export const FOR_ORDERS = { timeoutMs: 10_000, patienceMs: 5_000 };
export const FOR_DATA = { timeoutMs: 30_000, patienceMs: 130_000 };

const LEAST_WAIT_MS = 250;

/** A service's address, or the same host and path under the stand-in server that the host's environment names. */
export function addressOf(url: string): string {
  const mock = settings().connectorUrl;
  if (!mock) return url;
  return `${url.startsWith("ws") ? mock.replace(/^http/, "ws") : mock}/${url.replace(/^\w+:\/\//, "")}`;
}

/** Why a call failed, fit for an event or a log. Services repeat keys in their errors, and ccxt adds signed addresses. */
export function reasonWithout(keys: readonly (Keys | undefined)[], error: unknown): string {
  const { message, cause } = error instanceof Error ? error : new Error(String(error));
  const text = cause instanceof Error ? `${message} (${cause.message})` : message;
  const secrets = keys.flatMap((some) => Object.values(some ?? {})).filter(Boolean);
  return secrets
    .reduce<string>((rest, secret) => rest.replaceAll(secret, "…"), text)
    .replaceAll(/(:\/\/[^\s?]+)\?\S*/g, "$1")
    .slice(0, 300);
}

/** Waits for as long as a 429 asks, or for a time that doubles. Returns false, at once, if that would pass the deadline. */
export async function waitOutLimit(headers: Headers, tries: number, deadline: number): Promise<boolean> {
  const [after, reset] = ["retry-after", "x-ratelimit-reset"].map((name) => Number(headers.get(name)) * 1000);
  const waitMs = Math.max(LEAST_WAIT_MS * 2 ** tries, after || (reset || 0) - Date.now());
  if (Date.now() + waitMs > deadline) return false;
  await sleep(waitMs);
  return true;
}

/** A 429 means that nothing was done, so even an order may be sent again after it. */
export function patientFetch({
  timeoutMs,
  patienceMs,
}: Link): (url: string | URL | Request, init?: RequestInit) => Promise<Response> {
  return async (url, init) => {
    const deadline = Date.now() + patienceMs;
    for (let tries = 0; ; tries++) {
      const response = await fetch(addressOf(String(url)), {
        ...init,
        redirect: "error",
        signal: AbortSignal.timeout(timeoutMs),
      });
      if (response.status !== 429 || !(await waitOutLimit(response.headers, tries, deadline))) return response;
      await response.body?.cancel().catch(() => {});
    }
  };
}
