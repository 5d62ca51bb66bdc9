import type { IncomingMessage, ServerResponse } from "node:http";
import { log } from "@/server/platform/log";
import { tally } from "@/server/platform/tally";

/** Counts and logs a request's answer. The query stays out, since it carries one-time links and what people typed. */
export function observeRequest({ method, url = "" }: IncomingMessage, response: ServerResponse): void {
  const began = performance.now();
  response.once("finish", () => {
    const status = response.statusCode;
    tally("answer", `${Math.floor(status / 100)}xx`);
    const fields = { method, path: url.split("?")[0], status, ms: Math.round(performance.now() - began) };
    log(status >= 500 ? "warn" : "info", "Answered a request", fields);
  });
}
