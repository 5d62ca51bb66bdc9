import { linkSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readIfPresent, writeDurably } from "@/server/platform/files";

/** Write-once storage. It has no way to replace, delete or list. */
export interface Sink {
  /** Names the place in messages and in the database. */
  address: string;
  read(name: string): Promise<string | null>;
  /** False if the name is taken. */
  create(name: string, text: string): Promise<boolean>;
}

/** Returns what the name holds afterwards, which is not `text` if it was taken. */
export async function writeOnce(sink: Sink, name: string, text: string): Promise<string | null> {
  return (await sink.create(name, text)) ? text : sink.read(name);
}

export function numbered(number: number, extension: string): string {
  return `${String(number).padStart(12, "0")}.${extension}`;
}

export function folderSink(folder: string): Sink {
  return {
    address: folder,
    read: async (name) => readIfPresent(join(folder, name))?.toString() ?? null,
    async create(name, text) {
      const file = join(folder, name);
      mkdirSync(dirname(file), { recursive: true, mode: 0o750 });
      try {
        writeDurably(file, text, linkSync, 0o440);
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
        throw error;
      }
    },
  };
}
