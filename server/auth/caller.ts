import { getToken } from "next-auth/jwt";
import { originOf } from "./origin";
import { GUARD_HEADERS } from "./paths";
import { sessionSecret } from "./sessions";

/** The id in a request's session cookie. The session itself may have ended. */
export async function sessionIdOf(headers: Headers): Promise<string | undefined> {
  const secureCookie = originOf(headers.get("host"))?.startsWith("https:");
  const req = { headers: { cookie: headers.get("cookie") ?? "" } };
  return (await getToken({ req, secret: sessionSecret(), secureCookie }))?.sub;
}

export function clientOf(headers: Headers): string {
  return headers.get(GUARD_HEADERS.client) ?? "unknown";
}
