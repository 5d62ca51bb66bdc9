import { RateLimiterRes } from "rate-limiter-flexible";
import type { Database } from "@/db/client";
import { rateLimiter } from "@/db/rate-limiter";
import { tokenCalls } from "@/db/schema/operations";
import { type Bearer, bearerOf } from "@/server/orchestrator/outside/tokens";
import { Refusal } from "./refusal";

export const TOKEN_NEEDED = "Send a live agent token, as Authorization: Bearer TOKEN.";

/** Cookies count for nothing here, as tokens count for nothing anywhere else. */
export async function admitToken(db: Database, headers: Headers): Promise<Bearer> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  const bearer = token && (await bearerOf(db, token));
  if (!bearer) throw new Refusal(401, TOKEN_NEEDED, { headers: { "www-authenticate": "Bearer" } });
  await rateLimiter(db, tokenCalls, bearer.callsPerMinute, 60)
    .consume(bearer.token)
    .catch((reason: unknown) => {
      if (!(reason instanceof RateLimiterRes)) throw reason;
      const seconds = String(Math.ceil(reason.msBeforeNext / 1000));
      const message = `This token may make ${bearer.callsPerMinute} calls a minute. Try again in ${seconds} s.`;
      throw new Refusal(429, message, { headers: { "retry-after": seconds } });
    });
  return bearer;
}
