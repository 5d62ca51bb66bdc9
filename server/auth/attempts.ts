import { type RateLimiterPostgres, RateLimiterRes } from "rate-limiter-flexible";
import type { Database } from "@/db/client";
import { rateLimiter } from "@/db/rate-limiter";
import { signInAttempts } from "@/db/schema/people";
import { CountersignError } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import { emailLookup } from "./people";

const WINDOW_SECONDS = 15 * 60;

/** Wrong passwords allowed in one window. One client runs out first, so it cannot lock an operator out alone. */
export const ATTEMPT_LIMITS = { pair: 10, client: 100, account: 50 };

export interface Attempt {
  email: string;
  password: string;
  /** The network address it came from. */
  client: string;
}

function limiter(db: Database, points: number): RateLimiterPostgres {
  return rateLimiter(db, signInAttempts, points, WINDOW_SECONDS);
}

/** Runs a password check within the limits. It counts first and refunds a success, so parallel guesses all count. */
export async function limited(db: Database, attempt: Attempt, check: () => Promise<boolean>): Promise<boolean> {
  const account = emailLookup(attempt.email);
  const client = sha256(attempt.client);
  const counters = [
    { key: `${account}:${client}`, counter: limiter(db, ATTEMPT_LIMITS.pair) },
    { key: client, counter: limiter(db, ATTEMPT_LIMITS.client) },
    { key: account, counter: limiter(db, ATTEMPT_LIMITS.account) },
  ];
  for (const { key, counter } of counters) await counter.consume(key).catch(refuse);
  if (!(await check())) return false;
  for (const { key, counter } of counters) await counter.reward(key);
  await db.$client`delete from sign_in_attempts where expire < ${Date.now()}`;
  return true;
}

function refuse(reason: unknown): never {
  if (!(reason instanceof RateLimiterRes)) throw reason;
  const minutes = Math.max(1, Math.ceil(reason.msBeforeNext / 60_000));
  throw new CountersignError("forbidden", `Too many wrong passwords. Try again in ${minutes} min.`);
}
