import { z } from "zod";
import { CLASSIFICATIONS, type Classification } from "@/server/mesh/classification";
import { parseEnvironment } from "@/server/platform/parse";

// Not the OTEL_ variables: a host that sets those for every program has not chosen to send its trades anywhere.
const environment = z.object({
  COUNTERSIGN_OTLP_ENDPOINT: z
    .url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" })
    .optional(),
  COUNTERSIGN_OTLP_HEADERS: z
    .string()
    .regex(/^ *[\w-]+=[ -+\--~]*(, *[\w-]+=[ -+\--~]*)*$/, "must look like name=value,name=value")
    .optional(),
  COUNTERSIGN_OTLP_CLEARANCE: z
    .enum(CLASSIFICATIONS, `must be one of ${CLASSIFICATIONS.join(", ")}`)
    .default("confidential"),
});

export interface Collector {
  url: string;
  headers: Record<string, string>;
  /** Events classified above it are sent without their words. */
  clearance: Classification;
}

/** Undefined unless an endpoint is set. */
export function configuredCollector(env: Record<string, string | undefined> = process.env): Collector | undefined {
  const data = parseEnvironment(environment, env);
  if (!data.COUNTERSIGN_OTLP_ENDPOINT) return undefined;
  const url = new URL(data.COUNTERSIGN_OTLP_ENDPOINT);
  url.pathname = url.pathname.replace(/(\/v1\/traces)?\/?$/, "/v1/traces");
  const pairs = data.COUNTERSIGN_OTLP_HEADERS?.split(",").map((pair) => pair.trim().split(/=(.*)/, 2)) ?? [];
  return { url: url.href, headers: Object.fromEntries(pairs), clearance: data.COUNTERSIGN_OTLP_CLEARANCE };
}
