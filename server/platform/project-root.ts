import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { CountersignError } from "./errors";

/** The folder that holds db/migrations, policies/ and the built console, found from source or from any bundle. */
export function projectRoot(): string {
  const start = dirname(fileURLToPath(import.meta.url));
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "db", "migrations"))) return folder;
  }
  throw new CountersignError("unavailable", `This install is incomplete: there is no db/migrations above ${start}.`);
}
