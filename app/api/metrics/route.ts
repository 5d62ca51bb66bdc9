import { timingSafeEqual } from "node:crypto";
import { Registry } from "prom-client";
import { route } from "@/server/api/route";
import { metricsText } from "@/server/orchestrator/operations/metrics";
import { CountersignError } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import { settings } from "@/server/platform/settings";

export const GET = route("public", async ({ headers }, { db }) => {
  const { metricsToken } = settings();
  if (!metricsToken) throw new CountersignError("not-found", "Metrics are off. Set COUNTERSIGN_METRICS_TOKEN.");
  // Digests are of one length, which the comparison needs.
  const given = Buffer.from(sha256(headers.get("authorization") ?? ""));
  if (!timingSafeEqual(given, Buffer.from(sha256(`Bearer ${metricsToken}`))))
    throw new CountersignError("forbidden", "Send COUNTERSIGN_METRICS_TOKEN as a bearer token.");
  return new Response(await metricsText(db, Date.now()), {
    headers: { "content-type": Registry.PROMETHEUS_CONTENT_TYPE, "cache-control": "no-store" },
  });
});
