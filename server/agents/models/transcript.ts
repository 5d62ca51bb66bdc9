import { canonicalJson, sha256 } from "@/server/platform/hash";
import type { Json } from "@/server/platform/json";
import type { Refusal, Reply, Source, ToolOffer } from "./model";

export interface ToolUse {
  name: string;
  input: Json;
  result: Json;
  error: string | null;
  sources: Source[];
}

interface Entries {
  prompt: { model: string; system: string; task: string; tools: ToolOffer[] };
  call: Reply | Refusal;
  tool: ToolUse;
  /** The guardrail's finding on the answer before it. */
  check: { errors: string[] };
}

export type Entry = { [Type in keyof Entries]: { type: Type; tookMs: number } & Entries[Type] }[keyof Entries];

export interface TranscriptId {
  decision: number;
  key: string;
}

/** One desk's transcripts. They are written outside its commits, so that a crash loses nothing that was paid for. */
export interface TranscriptStore {
  read(id: TranscriptId): Promise<Entry[]>;
  /** Throws if that place is taken. */
  write(id: TranscriptId, index: number, entry: Entry): Promise<void>;
}

export function sealOf(entries: readonly Entry[]): string {
  return sha256(canonicalJson(entries));
}

/** Without secrets, and without what Postgres or canonical JSON would refuse. */
function cleaned<T>(value: T, secrets: readonly string[]): T {
  const clean = (text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text).replace(/[\0\p{Cs}]/gu, "\uFFFD");
  return JSON.parse(JSON.stringify(value), (_, inner: unknown) => {
    if (typeof inner === "string") return clean(inner);
    if (typeof inner !== "object" || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, field]) => [clean(key), field]));
  });
}

/** What a model saw and said, in order. Work that is already on record is read back and not done again. */
export class Transcript {
  readonly entries: Entry[] = [];

  constructor(
    private readonly recorded: readonly Entry[],
    private readonly write: (index: number, entry: Entry) => Promise<void>,
    private readonly secrets: readonly string[],
  ) {}

  static async open(store: TranscriptStore, id: TranscriptId, secrets: readonly string[]): Promise<Transcript> {
    return new Transcript(await store.read(id), (index, entry) => store.write(id, index, entry), secrets);
  }

  get hasMoreOnRecord(): boolean {
    return this.entries.length < this.recorded.length;
  }

  async once<Type extends keyof Entries>(
    type: Type,
    work: () => Entries[Type] | Promise<Entries[Type]>,
  ): Promise<Entries[Type]> {
    const index = this.entries.length;
    let entry = this.recorded[index];
    if (!entry) {
      const startedAt = performance.now();
      const done = await work();
      entry = cleaned({ ...done, type, tookMs: Math.round(performance.now() - startedAt) } as Entry, this.secrets);
      await this.write(index, entry);
    }
    if (entry.type !== type)
      throw new Error(`Entry ${index + 1} of the record is a ${entry.type}, where a ${type} is due`);
    this.entries.push(entry);
    return entry as unknown as Entries[Type];
  }
}
