import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { createRequire } from "node:module";
import { type AddressInfo, isIPv6 } from "node:net";
import { join } from "node:path";
import { guarded } from "@/server/auth/guard";
import { observeRequest } from "@/server/observability/logs/requests";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { projectRoot } from "@/server/platform/project-root";

/** Requests under way get this long to finish. Live streams never would. */
const GRACE_MS = 1000;
const MANIFEST = ".next/required-server-files.json";

interface ConsoleServer {
  port: number;
  url: string;
  /** Loads the built app. Requests that came sooner wait for it. */
  open(): Promise<void>;
  close(): Promise<void>;
}

/** Takes the port before anything slow starts, so that a taken one fails at once. */
export async function listen(host: string, wantedPort: number): Promise<ConsoleServer> {
  const dir = builtConsole();
  const server = createServer();
  const handler = new Promise<RequestListener>((resolve) => server.once("app", resolve));
  server.on("request", observeRequest);
  server.on("request", async (request, response) => (await handler)(request, response));
  await bind(server, host, wantedPort);
  const { port } = server.address() as AddressInfo;

  return {
    port,
    url: `http://${nameInUrl(host)}:${port}`,
    async open() {
      server.emit("app", await loadApp(dir, host, port));
    },
    async close() {
      const cutOff = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), "close");
      clearTimeout(cutOff);
    },
  };
}

async function bind(server: Server, host: string, port: number): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new CountersignError(
      "unavailable",
      (error as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} is already in use. Choose another with --port or PORT.`
        : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}.`,
    );
  }
}

function builtConsole(): string {
  const dir = join(projectRoot(), "dist", "console");
  if (existsSync(join(dir, MANIFEST))) return dir;
  throw new CountersignError(
    "unavailable",
    `There is no console in ${dir}. In a checkout, run \`npm run build\`. Otherwise install Countersign again.`,
  );
}

/** Loads the console with the copy of Next.js that lies beside it, as the `server.js` of a standalone build would. */
async function loadApp(dir: string, hostname: string, port: number): Promise<RequestListener> {
  const manifest = join(dir, MANIFEST);
  const load = createRequire(manifest);
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(load(manifest).config),
  });
  const next: typeof import("next").default = load("next");
  const app = next({ dir, hostname, port });
  await app.prepare();
  return guarded(app.getRequestHandler());
}

function nameInUrl(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "localhost";
  return isIPv6(host) ? `[${host}]` : host;
}
