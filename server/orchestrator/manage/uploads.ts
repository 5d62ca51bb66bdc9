import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { DAY_MS } from "@/server/platform/durations";
import { CountersignError } from "@/server/platform/errors";
import { settings } from "@/server/platform/settings";
import { BAR_COLUMNS } from "@/server/trading/files/bar-columns";
import type { SourceFile } from "@/server/trading/files/source-file";

/** An uploaded file, and what the person has said about how to read it. */
export const uploadRequest = z.object({
  upload: z.uuid(),
  name: z.string().min(1).max(255),
  options: z.object({
    symbol: z.string().max(100).optional(),
    dateOrder: z.enum(["dmy", "mdy"]).optional(),
    decimal: z.enum(["point", "comma"]).optional(),
    skipImpossible: z.boolean().optional(),
    columns: z.partialRecord(z.enum(BAR_COLUMNS), z.int().min(1)).optional(),
  }),
});

export type UploadRequest = z.infer<typeof uploadRequest>;

const uploadsFolder = (): string => join(settings().home, "uploads");

/** Keeps a file for a day, so that it can be read again with other options, and returns its id. */
export async function keepUpload(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  await mkdir(uploadsFolder(), { recursive: true, mode: 0o700 });
  for (const name of await readdir(uploadsFolder())) {
    const path = join(uploadsFolder(), name);
    // Another upload may be clearing the same file.
    const keptSince = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - keptSince > DAY_MS) await rm(path, { force: true });
  }
  const id = randomUUID();
  await writeFile(join(uploadsFolder(), id), bytes);
  return id;
}

export async function uploadedFile({ upload, name }: UploadRequest): Promise<SourceFile> {
  const path = join(uploadsFolder(), upload);
  if (!existsSync(path))
    throw new CountersignError("not-found", "That upload is no longer kept. Choose the file again.");
  return { name, bytes: await readFile(path) };
}
