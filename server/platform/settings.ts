import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { CountersignError } from "./errors";
import { isRoot } from "./home";
import { parseEnvironment } from "./parse";

const PORT_RULE = "must be a whole number from 0 to 65535";

const webAddress = z.url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" });

const LOG_LEVELS = ["info", "warn", "error", "fatal"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

const environment = z.object({
  COUNTERSIGN_HOME: z.string().default(defaultHome),
  COUNTERSIGN_HOST: z.string().default("127.0.0.1"),
  PORT: z.string().regex(/^\d+$/, PORT_RULE).transform(Number).pipe(z.number().max(65_535, PORT_RULE)).default(3000),
  // An @ past the host means that a password was cut in two, and its halves would show in connection errors.
  DATABASE_URL: z
    .string()
    .regex(
      /^postgres(ql)?:\/\/[^/?]*([/?][^@]*)?$/,
      "must look like postgres://user:password@host:5432/database, with any / ? or @ in a value percent-encoded",
    )
    .optional(),
  COUNTERSIGN_URL: webAddress.transform((url) => new URL(url).origin).optional(),
  COUNTERSIGN_CONNECTOR_URL: webAddress.transform((url) => new URL(url).origin).optional(),
  COUNTERSIGN_AGENTS: z.string().optional(),
  COUNTERSIGN_DRAIN: z
    .string()
    .regex(
      /^(s3:\/\/[a-z0-9][a-z0-9.-]+(\/[\w/.-]*)?|(?!.*:\/\/).+)$/,
      "must be a folder, or look like s3://bucket/prefix",
    )
    .optional(),
  COUNTERSIGN_DRAIN_RETAIN_DAYS: z
    .string()
    .regex(/^[1-9]\d{0,4}$/, "must be a whole number of days")
    .transform(Number)
    .optional(),
  COUNTERSIGN_LOG_LEVEL: z.enum(LOG_LEVELS, "must be info, warn, error or fatal").default("warn"),
  COUNTERSIGN_METRICS_TOKEN: z.string().min(16, "must have at least 16 characters").optional(),
  AWS_ENDPOINT_URL: z.string().optional(),
  AWS_REGION: z.string().default("us-east-1"),
  AWS_ACCESS_KEY_ID: z.string().optional(),
  AWS_SECRET_ACCESS_KEY: z.string().optional(),
  AWS_SESSION_TOKEN: z.string().optional(),
  COUNTERSIGN_OIDC_ISSUER: webAddress.optional(),
  COUNTERSIGN_OIDC_CLIENT_ID: z.string().optional(),
  COUNTERSIGN_OIDC_CLIENT_SECRET: z.string().optional(),
  COUNTERSIGN_OIDC_NAME: z.string().default("single sign-on"),
});

export interface DrainSettings {
  /** A folder's absolute path, or `s3://bucket/prefix`. */
  address: string;
  retainDays: number | undefined;
  endpoint: string;
  region: string;
  accessKeyId: string | undefined;
  secretAccessKey: string | undefined;
  sessionToken: string | undefined;
}

interface Settings {
  /** Absolute path of the folder for the local database, keys and checkpoints. */
  home: string;
  host: string;
  port: number;
  databaseUrl: string | undefined;
  /** The origin at which people reach the console, where that is not localhost or a numeric address. */
  publicUrl: string | undefined;
  logLevel: LogLevel;
  metricsToken: string | undefined;
  /** For tests: a server that gets every call meant for a feed or a broker. */
  connectorUrl: string | undefined;
  /** The module that holds a team's own agents. */
  agentsFile: string | undefined;
  drain: DrainSettings | undefined;
  oidc: { name: string; issuer: string; clientId: string; clientSecret: string } | undefined;
}

/** Reads the environment afresh, since `serve` learns its port only once it listens. */
export function settings(env: Record<string, string | undefined> = process.env): Settings {
  const data = parseEnvironment(environment, env);
  return {
    home: resolve(data.COUNTERSIGN_HOME),
    host: data.COUNTERSIGN_HOST,
    port: data.PORT,
    databaseUrl: data.DATABASE_URL,
    publicUrl: data.COUNTERSIGN_URL,
    logLevel: data.COUNTERSIGN_LOG_LEVEL,
    metricsToken: data.COUNTERSIGN_METRICS_TOKEN,
    connectorUrl: data.COUNTERSIGN_CONNECTOR_URL,
    agentsFile: data.COUNTERSIGN_AGENTS,
    drain: drainSettings(data),
    oidc: oidcSettings(data),
  };
}

function drainSettings(data: z.infer<typeof environment>): Settings["drain"] {
  const address = data.COUNTERSIGN_DRAIN;
  if (!address) return undefined;
  return {
    address: address.startsWith("s3://") ? address.replace(/\/+$/, "") : resolve(address),
    retainDays: data.COUNTERSIGN_DRAIN_RETAIN_DAYS,
    endpoint: data.AWS_ENDPOINT_URL ?? `https://s3.${data.AWS_REGION}.amazonaws.com`,
    region: data.AWS_REGION,
    accessKeyId: data.AWS_ACCESS_KEY_ID,
    secretAccessKey: data.AWS_SECRET_ACCESS_KEY,
    sessionToken: data.AWS_SESSION_TOKEN,
  };
}

function oidcSettings(data: z.infer<typeof environment>): Settings["oidc"] {
  const issuer = data.COUNTERSIGN_OIDC_ISSUER;
  const clientId = data.COUNTERSIGN_OIDC_CLIENT_ID;
  const clientSecret = data.COUNTERSIGN_OIDC_CLIENT_SECRET;
  if (issuer && clientId && clientSecret) return { name: data.COUNTERSIGN_OIDC_NAME, issuer, clientId, clientSecret };
  if (!issuer && !clientId && !clientSecret) return undefined;
  throw new CountersignError(
    "invalid",
    "Set all of COUNTERSIGN_OIDC_ISSUER, COUNTERSIGN_OIDC_CLIENT_ID and COUNTERSIGN_OIDC_CLIENT_SECRET, or none.",
  );
}

/** Postgres refuses to run as root, and the account that runs it instead cannot enter /root. */
function defaultHome(): string {
  return isRoot() ? "/var/lib/countersign" : join(homedir(), ".countersign");
}
