import { type Command, InvalidArgumentError, Option } from "commander";
import { type OutputOptions, printResult, withDatabase } from "@/server/cli/output";
import { formatCount } from "@/server/platform/figures";
import { BAR_COLUMNS } from "@/server/trading/files/bar-columns";
import type { PriceFileOptions, PriceFileSummary } from "@/server/trading/files/read-price-file";
import { remarksOn } from "@/server/trading/files/remarks";

/** How many skipped rows and possible splits the text lists for each file. */
const MAX_REMARKS = 10;

type ColumnChoices = NonNullable<PriceFileOptions["columns"]>;

interface ImportOptions extends OutputOptions, Omit<PriceFileOptions, "columns"> {
  dryRun?: boolean;
  column?: ColumnChoices;
}

export function register(program: Command): void {
  program
    .command("import")
    .description("store price files as vendors export them: all of them, or none")
    .argument("<files...>")
    .option("--dry-run", "read the files and store nothing")
    .option("--symbol <symbol>", "name the file's one symbol, or pick one of several")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(["dmy", "mdy"]))
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, for numbers such as 1,234").choices(["point", "comma"]),
    )
    .option("--column <name=heading>", 'where a value is, as in close="Adj Close" or date=1; can repeat', addColumn)
    .option("--skip-impossible", "skip and list impossible bars instead of refusing the file")
    .action(importFiles);
}

async function importFiles(paths: string[], options: ImportOptions): Promise<void> {
  const reading = { ...options, columns: options.column };
  if (options.dryRun) {
    const { readPriceFile, summarise } = await import("@/server/trading/files/read-price-file");
    const files: PriceFileSummary[] = [];
    for (const path of paths) files.push(summarise(await readPriceFile(path, reading)));
    return printResult(options, { files }, [...files.flatMap(describe), "Nothing was stored."].join("\n"));
  }
  const { importPrices } = await import("@/server/orchestrator/manage/import-prices");
  const files = await withDatabase((db) => importPrices(db, "host", paths, reading));
  const added = files.reduce((total, file) => total + file.added, 0);
  const outcome =
    added > 0
      ? `Stored ${formatCount(added, "new bar")}. To run on them: countersign backtest --imported`
      : "Every bar was stored already, so nothing changed.";
  printResult(options, { files }, [...files.flatMap(describe), outcome].join("\n"));
}

function addColumn(text: string, choices: ColumnChoices = {}): ColumnChoices {
  const [, given = "", heading = ""] = /^(\w+)=(.+)$/.exec(text) ?? [];
  const name = BAR_COLUMNS.find((column) => column === given.toLowerCase());
  if (!name) throw new InvalidArgumentError(`Write NAME=HEADING, where NAME is one of ${BAR_COLUMNS.join(", ")}.`);
  return { ...choices, [name]: /^\d+$/.test(heading) ? Number(heading) : heading };
}

function describe(file: PriceFileSummary): string[] {
  const { symbols, interval } = file;
  const subject = symbols.length > 1 ? `${symbols.length} symbols` : (symbols[0] ?? "an unnamed symbol");
  const closes = symbols.length > 1 ? "" : `, closing at ${file.firstClose} and ${file.lastClose}`;
  const bars = `${formatCount(file.rows, "bar")}${interval ? ` (${interval})` : ""}`;
  const { splits, skips } = remarksOn(file);
  return [
    `${file.file}: ${bars} of ${subject} from ${file.firstDate} to ${file.lastDate}${closes}`,
    ...[...firstFew(splits), ...firstFew(skips)].map((remark) => `  ${remark}`),
  ];
}

function firstFew(remarks: string[]): string[] {
  const more = remarks.length - MAX_REMARKS;
  return more > 0 ? [...remarks.slice(0, MAX_REMARKS), `and ${more} more, which --json lists`] : remarks;
}
