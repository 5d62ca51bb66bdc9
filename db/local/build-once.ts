import { existsSync } from "node:fs";
import { mkdtemp, rename, rm } from "node:fs/promises";

/** Fills a draft folder and renames it into place, so that a crash leaves nothing half made and racers make one. */
export async function buildOnce(target: string, fill: (draft: string) => Promise<void>): Promise<void> {
  if (existsSync(target)) return;
  const draft = await mkdtemp(`${target}.draft-`);
  try {
    await fill(draft);
    await rename(draft, target);
  } catch (error) {
    if (!existsSync(target)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
