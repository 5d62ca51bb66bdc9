import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { CountersignError } from "./errors";
import { isRoot } from "./home";

const PORT_RULE = "must be a whole number from 0 to 65535";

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
});

export interface Settings {
  /** Absolute path of the folder for the local database, keys and checkpoints. */
  home: string;
  host: string;
  port: number;
  databaseUrl: string | undefined;
}

/** Reads the environment afresh, since `serve` learns its port only once it listens. An empty value counts as unset. */
export function settings(env: Record<string, string | undefined> = process.env): Settings {
  const given = Object.keys(environment.shape).map((name) => [name, env[name] || undefined]);
  const { data, error } = environment.safeParse(Object.fromEntries(given));
  if (error) {
    const problems = error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}.`);
    throw new CountersignError("invalid", problems.join(" "));
  }
  return {
    home: resolve(data.COUNTERSIGN_HOME),
    host: data.COUNTERSIGN_HOST,
    port: data.PORT,
    databaseUrl: data.DATABASE_URL,
  };
}

/** Postgres refuses to run as root, and the account that runs it instead cannot enter /root. */
function defaultHome(): string {
  return isRoot() ? "/var/lib/countersign" : join(homedir(), ".countersign");
}
