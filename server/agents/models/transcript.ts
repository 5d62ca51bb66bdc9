import { canonicalJson, sha256 } from "@/server/platform/hash";
import type { Json } from "@/server/platform/json";
import type { ModelRequest, Refusal, Reply, Source, ToolOffer } from "./model";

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

/** Names one conversation. */
export interface TranscriptId {
  desk: number;
  decision: number;
  key: string;
}

/** Where a transcript grows. Each method returns the entry that stands at the index, which an earlier writer's may be. */
interface Recorder {
  /** Values that must never be recorded. */
  secrets: readonly string[];
  write(index: number, entry: Entry): Promise<Entry>;
  /** Has the model called once, and its reply recorded. */
  call(index: number, request: ModelRequest): Promise<Entry>;
}

/** Local servers take any word as a key, and hiding a short word would garble the prompts. */
const SHORTEST_SECRET = 8;

export function sealOf(entries: readonly Entry[]): string {
  return sha256(canonicalJson(entries));
}

/** Without secrets, and without what Postgres or canonical JSON would refuse. */
function cleaned<T>(value: T, secrets: readonly string[]): T {
  const hidden = secrets.filter(({ length }) => length >= SHORTEST_SECRET);
  const clean = (text: string): string =>
    hidden.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text).replace(/[\0\p{Cs}]/gu, "\uFFFD");
  return JSON.parse(JSON.stringify(value), (_, inner: unknown) => {
    if (typeof inner === "string") return clean(inner);
    if (typeof inner !== "object" || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, field]) => [clean(key), field]));
  });
}

/** Does the work, and makes an entry of its outcome and duration. */
export async function entryOf<Type extends keyof Entries>(
  type: Type,
  work: () => Entries[Type] | Promise<Entries[Type]>,
  secrets: readonly string[],
): Promise<Entry> {
  const startedAt = performance.now();
  const done = await work();
  return cleaned({ ...done, type, tookMs: Math.round(performance.now() - startedAt) } as Entry, secrets);
}

/** What a model saw and said, in order. Work that is already on record is read back and not done again. */
export class Transcript {
  readonly entries: Entry[] = [];

  constructor(
    private readonly recorded: readonly Entry[],
    private readonly recorder: Recorder,
  ) {}

  get hasMoreOnRecord(): boolean {
    return this.entries.length < this.recorded.length;
  }

  once<Type extends keyof Entries>(
    type: Type,
    work: () => Entries[Type] | Promise<Entries[Type]>,
  ): Promise<Entries[Type]> {
    const { recorder } = this;
    return this.next(type, async (index) => recorder.write(index, await entryOf(type, work, recorder.secrets)));
  }

  call(request: ModelRequest): Promise<Reply | Refusal> {
    return this.next("call", (index) => this.recorder.call(index, request));
  }

  private async next<Type extends keyof Entries>(
    type: Type,
    record: (index: number) => Promise<Entry>,
  ): Promise<Entries[Type]> {
    const index = this.entries.length;
    const entry = this.recorded[index] ?? (await record(index));
    if (entry.type !== type)
      throw new Error(`Entry ${index + 1} of the record is a ${entry.type}, where a ${type} is due`);
    this.entries.push(entry);
    return entry as unknown as Entries[Type];
  }
}
