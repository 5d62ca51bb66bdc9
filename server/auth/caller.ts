import { LRUCache } from "lru-cache";
import { getToken } from "next-auth/jwt";
import { sha256 } from "@/server/platform/hash";
import { originOf } from "./origin";
import { GUARD_HEADERS } from "./paths";
import { sessionSecret } from "./sessions";

/** Decrypting a cookie costs more than most queries. Whether its session still stands is asked each time. */
const decrypted = new LRUCache<string, string>({ max: 10_000 });

/** The id in a request's session cookie. The session itself may have ended. */
export async function sessionIdOf(headers: Headers): Promise<string | undefined> {
  const cookie = headers.get("cookie");
  if (!cookie) return undefined;
  const secureCookie = originOf(headers.get("host"))?.startsWith("https:");
  const key = sha256(`${secureCookie} ${cookie}`);
  const id =
    decrypted.get(key) ??
    (await getToken({ req: { headers: { cookie } }, secret: sessionSecret(), secureCookie }))?.sub;
  if (id) decrypted.set(key, id);
  return id;
}

export function clientOf(headers: Headers): string {
  return headers.get(GUARD_HEADERS.client) ?? "unknown";
}
