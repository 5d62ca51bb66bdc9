import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { z } from "zod";
import { knowsAll } from "@/db/migrate";
import { BRANCH } from "@/server/observability/audit/notary";
import { BACKUP, parseAs } from "@/server/observability/exports/formats";
import { CountersignError, isCountersignError, messageOf } from "@/server/platform/errors";
import { streamDurably } from "@/server/platform/files";
import { type Content, zipOf } from "@/server/platform/zip";

const MANIFEST = "manifest.json";
/** Room for some 200,000 files. */
const MAX_MANIFEST_BYTES = 32 * 2 ** 20;

/** Nothing else in a home can be named, so a restore writes nowhere else. */
export const ALLOWED_NAME =
  /^(database\/[\w.]+\.tsv|checkpoints\/[\w+-]+\.checkpoint|keys\/[\w%-]+\.key|mcp\.json|(personalities|data|uploads)(\/[^/\0]+)+)$/;

const manifestSchema = z.object({
  madeAt: z.iso.datetime(),
  branch: z.string().regex(BRANCH),
  /** Where the install's drain was. */
  drain: z.string().nullable(),
  migrations: z.array(z.int()).min(1),
  sequences: z.record(z.string(), z.string().nullable()),
  queues: z.array(z.string()),
  /** The SHA-256 of every other file. */
  files: z.record(z.string(), z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;

export interface Archive {
  manifest: Manifest;
  /** The names of the files in that folder, or of that one file. */
  list(path: string): string[];
  read(name: string): AsyncIterable<Buffer>;
  close(): void;
}

export const tableFile = (table: string): string => `database/${table}.tsv`;

/** Reads the files in their order. The archive appears whole or not at all, and only its owner can read it. */
export function writeArchive(
  file: string,
  files: Record<string, Content>,
  described: Omit<Manifest, "files">,
): Promise<void> {
  const digests: Manifest["files"] = {};
  async function* hashed(name: string, content: Content): Content {
    const hash = createHash("sha256");
    for await (const part of content) {
      hash.update(part);
      yield part;
    }
    digests[name] = hash.digest("hex");
  }
  function* manifest(): Content {
    yield `${JSON.stringify({ ...BACKUP, ...described, files: digests }, null, 2)}\n`;
  }
  const contents = Object.entries(files).map(([name, content]) => [name, hashed(name, content)]);
  return streamDurably(file, zipOf({ ...Object.fromEntries(contents), [MANIFEST]: manifest() }), 0o600);
}

async function readManifest(file: string, zip: ZipFile, entry: Entry | undefined): Promise<Manifest> {
  if (!entry || entry.uncompressedSize > MAX_MANIFEST_BYTES)
    throw new CountersignError("invalid", `${file} is not a ${BACKUP.format} file.`);
  const bytes = await buffer(await zip.openReadStreamPromise(entry));
  if (crc32(bytes) !== entry.crc32) throw new Error(`${MANIFEST} fails its checksum`);
  const { data: manifest, error } = manifestSchema.safeParse(parseAs(BACKUP, bytes.toString(), file));
  if (error) throw new Error(`${MANIFEST} has no valid ${error.issues[0]?.path[0]?.toString()}`);
  if (knowsAll(manifest.migrations)) return manifest;
  throw new CountersignError("invalid", `${file} was made by a later version of Countersign. Upgrade to restore it.`);
}

async function checkedArchive(file: string, zip: ZipFile): Promise<Archive> {
  const entries = new Map<string, Entry>();
  // This refuses absolute paths, and those with `..` or a backslash.
  for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith("/")) entries.set(entry.fileName, entry);
  const manifest = await readManifest(file, zip, entries.get(MANIFEST));
  entries.delete(MANIFEST);

  async function* read(name: string): AsyncGenerator<Buffer> {
    const entry = entries.get(name);
    if (!entry) throw new CountersignError("invalid", `${file} is damaged or was changed: it lacks ${name}.`);
    yield* await zip.openReadStreamPromise(entry);
  }
  for (const name of new Set([...entries.keys(), ...Object.keys(manifest.files)])) {
    if (!ALLOWED_NAME.test(name)) throw new Error(`${JSON.stringify(name)} has no place in a backup`);
    const hash = createHash("sha256");
    for await (const part of read(name)) hash.update(part);
    if (hash.digest("hex") !== manifest.files[name]) throw new Error(`${name} fails its checksum`);
  }
  const list = (path: string): string[] => [...entries.keys()].filter((name) => `${name}/`.startsWith(`${path}/`));
  return { manifest, list, read, close: () => zip.close() };
}

/** Reads the whole file once, so that damage shows before anything is done with it. */
export async function openArchive(file: string): Promise<Archive> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new CountersignError("not-found", `There is no file ${file}.`);
  const zip = await openPromise(file, { autoClose: false, strictFileNames: true }).catch((error: Error) => {
    const problem = "errno" in error ? `cannot be read (${error.message})` : "is cut short, or is not a backup";
    throw new CountersignError("invalid", `${file} ${problem}.`);
  });
  try {
    return await checkedArchive(file, zip);
  } catch (error) {
    zip.close();
    if (isCountersignError(error)) throw error;
    throw new CountersignError("invalid", `${file} is damaged or was changed: ${messageOf(error)}.`);
  }
}
