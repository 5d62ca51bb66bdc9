import { firstRunPath } from "@/server/auth/first-run";
import { settings } from "@/server/platform/settings";
import { listen } from "./console-server";
import { runProcess } from "./run-process";

export interface Addresses {
  url: string;
  /** The one-time link that creates the first person, while there is none. */
  firstRunUrl: string | null;
}

/** Runs the console, and a worker beside it if wanted. */
export async function serve(hasWorker: boolean, onReady: (addresses: Addresses) => void): Promise<void> {
  const { host, port, publicUrl } = settings();
  const web = await listen(host, port);
  process.env.PORT = String(web.port);
  await runProcess({
    role: hasWorker ? "both" : "console",
    async open(db) {
      await web.open();
      const path = await firstRunPath(db);
      const url = publicUrl ?? web.url;
      return { url, firstRunUrl: path && `${url}${path}` };
    },
    onReady,
    close: web.close,
  });
}
