import { createReadStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import type { Recorded } from "@/server/mesh/event-store";
import { type Checkpoint, logOf, openCheckpoint, type Verifier } from "@/server/observability/audit/checkpoint";
import { Broken, entriesNamed, findingIn } from "@/server/observability/audit/finding";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { firstChangedBlock } from "@/server/observability/audit/locate";
import { type PortableEvent, portableEventSchema } from "@/server/observability/audit/portable-event";
import { type LogReport, reportOf, unread } from "@/server/observability/audit/report";
import { type LogCheck, type LogSource, verifyLog } from "@/server/observability/audit/verify";
import type { EventSource } from "@/server/observability/audit/verify-events";
import { CountersignError } from "@/server/platform/errors";
import { canonicalJson } from "@/server/platform/hash";
import { AUDIT_EXPORT, parseAs, readText } from "./formats";

const PAGE_SIZE = 2_000;

async function* linePages(files: readonly string[]): AsyncGenerator<string[]> {
  for (const file of files) {
    const page: string[] = [];
    for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
      if (page.push(line) === PAGE_SIZE) yield page.splice(0);
    }
    yield page;
  }
}

/** A drain's files are named by number, and so sort in order. */
function numberedIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => /^\d+\./.test(name))
    .sort()
    .map((name) => join(folder, name));
}

function parseEvent(line: string, after: number): PortableEvent {
  try {
    return portableEventSchema.parse(JSON.parse(line));
  } catch {
    throw new Broken(`the event after ${after}`, "It cannot be read as an event.");
  }
}

/** Each event brings its parents' hashes. They can be taken as they are, since its own hash covers them and is sealed. */
function drainedEvents(files: readonly string[]): EventSource {
  let parents = new Map<number, string>();
  let last = 0;
  async function* pages(): AsyncGenerator<Recorded[]> {
    for await (const lines of linePages(files)) {
      parents = new Map();
      yield lines.map((line) => {
        const event = parseEvent(line, last);
        last = event.seq;
        for (const [place, seq] of event.causedBy.entries()) parents.set(seq, event.parentHashes[place] ?? "");
        return { event, json: canonicalJson(event.payload) };
      });
    }
  }
  return { pages: pages(), hashesOf: () => parents };
}

function checkDrained(folder: string, log: Omit<LogSource, "entries">): Promise<LogCheck> {
  const events = log.name === INSTALL_LOG ? undefined : drainedEvents(numberedIn(join(folder, "events")));
  return verifyLog({ ...log, entries: linePages(numberedIn(join(folder, "entries"))), events });
}

async function checkExport(folder: string, log: Omit<LogSource, "entries">, { size }: Checkpoint): Promise<LogCheck> {
  const files = [join(folder, "entries.jsonl")];
  const manifest = join(folder, "manifest.json");
  const { blocks } = existsSync(manifest) ? parseAs(AUDIT_EXPORT, readText(manifest), manifest) : {};
  const check = await verifyLog({
    ...log,
    entries: linePages(files),
    locateRewrite: () => firstChangedBlock(linePages(files), z.array(z.string()).catch([]).parse(blocks), size),
  });
  if (check.finding || check.entries === size) return check;
  return { ...check, finding: { where: entriesNamed(size, check.entries - 1), problem: "Added after the signing." } };
}

/** Checks an export, or one log's folder in a drain, with no database. Only `key` is trusted. */
export async function verifyFolder(
  folder: string,
  key: Verifier,
  onProgress?: (done: number, total: number, log: string) => void,
): Promise<LogReport> {
  const isExport = existsSync(join(folder, "entries.jsonl"));
  const checkpoint = isExport ? join(folder, "checkpoint") : numberedIn(join(folder, "checkpoints")).at(-1);
  if (!checkpoint)
    throw new CountersignError("invalid", `${folder} has no entries.jsonl, and is no log's folder in a drain.`);

  let signed: Checkpoint;
  try {
    signed = openCheckpoint(readText(checkpoint), key);
  } catch (error) {
    return reportOf(folder, unread(findingIn(error)), null);
  }
  const name = logOf(signed);
  const log = {
    name,
    signed,
    onProgress: (done: number): void => onProgress?.(done, Math.max(done, signed.size), name),
  };
  return reportOf(name, await (isExport ? checkExport(folder, log, signed) : checkDrained(folder, log)), signed);
}
