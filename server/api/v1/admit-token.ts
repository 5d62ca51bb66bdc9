import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { Database } from "@/db/client";
import { type Bearer, bearerOf } from "@/server/orchestrator/outside/tokens";
import { Refusal } from "./refusal";

export const TOKEN_NEEDED = "Send a live agent token, as Authorization: Bearer TOKEN.";

/** By token. They live on the pool, since Next.js loads several copies of this module. */
type Limiting = Database & { limiters?: Map<number, RateLimiterMemory> };

function limiterOf(db: Limiting, { token, callsPerMinute }: Bearer): RateLimiterMemory {
  db.limiters ??= new Map();
  const limiter = db.limiters.get(token) ?? new RateLimiterMemory({ points: callsPerMinute, duration: 60 });
  db.limiters.set(token, limiter);
  return limiter;
}

/** Cookies count for nothing here, as tokens count for nothing anywhere else. */
export async function admitToken(db: Database, headers: Headers): Promise<Bearer> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  const bearer = token && (await bearerOf(db, token));
  if (!bearer) throw new Refusal(401, TOKEN_NEEDED, { headers: { "www-authenticate": "Bearer" } });
  await limiterOf(db, bearer)
    .consume(bearer.token)
    .catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = String(Math.ceil(msBeforeNext / 1000));
      const message = `This token may make ${bearer.callsPerMinute} calls a minute. Try again in ${seconds} s.`;
      throw new Refusal(429, message, { headers: { "retry-after": seconds } });
    });
  return bearer;
}
