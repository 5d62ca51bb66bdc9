import { stringify } from "csv-stringify/sync";
import type { Database } from "@/db/client";
import { describeEntries, type EntryRow, type Reader } from "@/server/observability/audit/rows";
import { openLog, type Period, spanOfPeriod } from "@/server/observability/audit/seek";
import { entryPages } from "@/server/observability/audit/stored-log";
import { CountersignError } from "@/server/platform/errors";
import { PERIOD_EXPORT } from "./formats";
import { recordExport } from "./record-export";

type Pages = AsyncIterable<(EntryRow & { entry: string })[]>;

const COLUMNS: (keyof EntryRow)[] = [
  ...(["index", "recordedAt", "deskTime", "kind", "actor", "decision"] as const),
  ...(["event", "subject", "title", "detail", "withheld", "hash"] as const),
];

async function* asCsv(pages: Pages): AsyncGenerator<string> {
  // Without the byte order mark, Excel reads UTF-8 as its own code page.
  yield stringify([COLUMNS], { bom: true, record_delimiter: "windows" });
  const options = { columns: COLUMNS, record_delimiter: "windows", escape_formulas: true, quoted_string: true };
  for await (const rows of pages) yield stringify(rows, { ...options, cast: { boolean: String } });
}

async function* asJson(heading: object, pages: Pages): AsyncGenerator<string> {
  yield `${JSON.stringify({ ...PERIOD_EXPORT, ...heading }).slice(0, -1)},"rows":[`;
  let separator = "\n";
  for await (const rows of pages) {
    yield separator + rows.map((row) => JSON.stringify(row)).join(",\n");
    separator = ",\n";
  }
  yield "\n]}\n";
}

interface PeriodRequest extends Period {
  log: string;
  format: "csv" | "json";
}

/** Every entry of a period in words, a page at a time. One whose event is above the reader's clearance keeps its row. */
export async function exportPeriod(
  db: Database,
  { log: name, format, from, to }: PeriodRequest,
  reader: Reader,
): Promise<AsyncIterable<string>> {
  if (from && to && from > to) throw new CountersignError("invalid", "The period ends before it begins.");
  const log = await openLog(db, name);
  const span = await spanOfPeriod(db, log, { from, to });
  const size = Math.max(0, span.end - span.start);
  await recordExport(db, reader.id, format, { of: name, from, to, entries: size });

  async function* pages(): Pages {
    let index = span.start;
    for await (const lines of entryPages(db, log.id, span)) {
      const rows = await describeEntries(
        db,
        log,
        lines.map((entry) => ({ index: index++, entry })),
        reader,
      );
      yield rows.map((row, place) => ({ ...row, entry: lines[place] as string }));
    }
    if (index < span.end) throw new CountersignError("unavailable", `Entries of ${name} are missing. Verify the log.`);
  }
  const heading = { log: name, from: from ?? null, to: to ?? null, size };
  return format === "csv" ? asCsv(pages()) : asJson(heading, pages());
}
