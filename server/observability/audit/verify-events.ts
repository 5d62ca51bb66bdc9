import type { DeskEvent } from "@/server/mesh/event";
import { hashEvent } from "@/server/mesh/event-log";
import type { Recorded } from "@/server/mesh/event-store";
import { Broken, eventNamed } from "./finding";
import { sealsOf } from "./records";
import type { Entry } from "./verify-chain";

export type Pages<Item> = AsyncIterable<readonly Item[]> | Iterable<readonly Item[]>;

export interface EventSource {
  /** Where the desk says that its log ends. */
  lastSeq?: number;
  pages: Pages<Recorded>;
  /** The stored hashes of events on earlier pages, which were checked there. Asking again keeps memory constant. */
  hashesOf(seqs: readonly number[]): Promise<Map<number, string>> | Map<number, string>;
  /** Gets each page once its hashes hold. */
  onPage?(events: readonly DeskEvent[]): Promise<void> | void;
}

export function assertHashed(event: DeskEvent, parentHashes: readonly string[], payloadJson: string): void {
  if (hashEvent(event, parentHashes, payloadJson) === event.hash) return;
  throw new Broken(eventNamed(event.desk, event.seq), "Its content, with its parents' hashes, does not give its hash.");
}

async function* checkedPages(desk: string, source: EventSource): AsyncGenerator<DeskEvent[], void> {
  let last = 0;
  for await (const page of source.pages) {
    const events = page.map(({ event }) => event);
    const earlier = new Set(events.flatMap(({ causedBy }) => causedBy.filter((parent) => parent <= last)));
    const hashes = await source.hashesOf([...earlier]);
    for (const { event, json } of page) {
      if (event.seq !== ++last) throw new Broken(eventNamed(desk, last), "It is missing.");
      const parents = event.causedBy.map((parent) => hashes.get(parent) ?? "");
      assertHashed(event, parents, json);
      hashes.set(event.seq, event.hash);
    }
    await source.onPage?.(events);
    yield events;
  }
}

const isSame = (seals: unknown, hashes: readonly unknown[]): boolean =>
  Array.isArray(seals) && seals.length === hashes.length && hashes.every((hash, place) => hash === seals[place]);

/** Reads a desk's events in step with its entries, holding one page and one input at a time. */
export class SealCheck {
  /** Events that an entry has covered so far. */
  count = 0;
  private readonly pages: AsyncGenerator<DeskEvent[], void>;
  private page: DeskEvent[] = [];
  private place = 0;
  private input: DeskEvent[] = [];

  constructor(
    private readonly desk: string,
    private readonly source: EventSource,
  ) {
    this.pages = checkedPages(desk, source);
  }

  async next(entry: Entry): Promise<void> {
    if (Array.isArray(entry.events)) await this.checkInput(entry, entry.events);
    else this.checkSingle(entry);
  }

  async assertAllSealed(): Promise<void> {
    const { lastSeq = this.count } = this.source;
    if ((await this.hasMore()) || this.count < lastSeq) {
      throw new Broken(this.nextName, "No entry seals it: entries are missing at the end, or the event was added.");
    }
    if (this.count > lastSeq) {
      throw new Broken(eventNamed(this.desk, lastSeq + 1), "It lies past the desk's last commit.");
    }
  }

  private async checkInput({ index, seals }: Entry, [first, last]: unknown[]): Promise<void> {
    if (first !== this.count + 1 || typeof last !== "number" || last < first) {
      throw new Broken(`entry ${index}`, `It should cover the events from ${this.count + 1} on, and does not.`);
    }
    this.input = [];
    for (; this.count < last; this.count++) {
      if (this.place === this.page.length && !(await this.hasMore())) {
        throw new Broken(this.nextName, `It is missing, though entry ${index} covers it.`);
      }
      this.input.push(this.page[this.place++] as DeskEvent);
    }
    if (!isSame(seals, sealsOf(this.input))) {
      throw new Broken(`entry ${index}`, `Its seals are not the hashes of events ${first} to ${last}.`);
    }
  }

  /** An event with an entry to itself belongs to the input just before. */
  private checkSingle({ index, event: seq, type, seals }: Entry): void {
    const event = this.input[Number(seq) - (this.input[0]?.seq ?? 0)];
    if (event && event.type === type && isSame(seals, [event.hash])) return;
    throw new Broken(`entry ${index}`, "It does not match the event that it names.");
  }

  private async hasMore(): Promise<boolean> {
    while (this.place === this.page.length) {
      const { value } = await this.pages.next();
      if (!value) return false;
      this.page = value;
      this.place = 0;
    }
    return true;
  }

  private get nextName(): string {
    return eventNamed(this.desk, this.count + 1);
  }
}
