import { once } from "node:events";
import { join } from "node:path";
import type { Addresses } from "@/server/cli/serve/serve";
import { type CliOptions, runCli, startCli } from "@/server/testing/cli";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";

export const PASSWORD = "a long enough test password";

export interface Person {
  email: string;
  password: string;
}

export type Product = Awaited<ReturnType<typeof startProduct>>;

/** Starts the built product as a user would, with nobody in it, on a home and a port of its own. */
export async function startProduct(settings: CliOptions["env"] = {}, installed?: string) {
  const home = scratchHome();
  const env = {
    COUNTERSIGN_HOME: home,
    COUNTERSIGN_HOST: undefined,
    DATABASE_URL: undefined,
    COUNTERSIGN_MODEL: undefined,
    ...settings,
  };
  const server = startCli(["serve", "--port", "0", "--json"], { env, installed });

  // An interrupted run skips the teardown.
  const abandon = () => server.child.kill();
  process.once("exit", abandon);
  async function stop() {
    process.off("exit", abandon);
    await removeHome(home);
  }

  function cli(args: string[], options: CliOptions = {}) {
    return runCli(args, { ...options, installed, env: { ...env, ...options.env } });
  }

  async function succeed(args: string[], options?: CliOptions) {
    const { status, stderr } = await cli(args, options);
    if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  }

  async function addPerson(email: string, roles: string[], clearance?: string): Promise<Person> {
    const access = [...roles.flatMap((role) => ["--role", role]), ...(clearance ? ["--clearance", clearance] : [])];
    await succeed(["user", "add", "--email", email, ...access, "--password-stdin"], { stdin: PASSWORD });
    return { email, password: PASSWORD };
  }

  /** Writes a simulated market to a folder in the home, and returns its path. */
  async function generateMarket(folder: string, options: Record<string, number>) {
    const out = join(home, folder);
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
    await succeed(["market", "generate", "--out", out, ...flags]);
    return out;
  }

  await Promise.race([once(server.child.stdout, "data"), server.done]);
  if (!server.output.stdout) {
    await stop();
    throw new Error(`serve failed: ${server.output.stderr}`);
  }
  const addresses: Addresses = JSON.parse(server.output.stdout);
  return { ...addresses, home, server, cli, addPerson, generateMarket, stop };
}
