import { type Command, InvalidArgumentError, Option } from "commander";
import { type OutputOptions, printResult } from "@/server/cli/output";
import { BAR_COLUMNS } from "@/server/trading/files/bar-columns";
import type { PriceFileOptions, PriceFileSummary } from "@/server/trading/files/read-price-file";

/** How many skipped rows and possible splits the text lists for each file. */
const MAX_REMARKS = 10;

type ColumnChoices = NonNullable<PriceFileOptions["columns"]>;

interface ImportOptions extends OutputOptions, Omit<PriceFileOptions, "columns"> {
  column?: ColumnChoices;
}

export function register(program: Command): void {
  program
    .command("import")
    .description("check price files as vendors export them, and show how they are read")
    .argument("<files...>")
    .requiredOption("--dry-run", "read the files and store nothing")
    .option("--symbol <symbol>", "name the file's one symbol, or pick one of several")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(["dmy", "mdy"]))
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, for numbers such as 1,234").choices(["point", "comma"]),
    )
    .option("--column <name=heading>", 'where a value is, as in close="Adj Close" or date=1; can repeat', addColumn)
    .option("--skip-impossible", "skip and list impossible bars instead of refusing the file")
    .action(async (paths: string[], options: ImportOptions) => {
      const { readPriceFile, summarise } = await import("@/server/trading/files/read-price-file");
      const files: PriceFileSummary[] = [];
      for (const path of paths)
        files.push(summarise(await readPriceFile(path, { ...options, columns: options.column })));
      printResult(options, { files }, [...files.flatMap(describe), "Nothing was stored."].join("\n"));
    });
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
  const bars = `${file.rows} ${file.rows === 1 ? "bar" : "bars"}${interval ? ` (${interval})` : ""}`;
  const skips = file.skippedRows.map(({ line, reason }) => `line ${line} is skipped: ${reason}`);
  const splits = file.possibleSplits.map(({ line, date, ratio }) => {
    const terms = ratio > 1 ? `${ratio}-for-1` : `1-for-${Math.round(1 / ratio)}`;
    return `line ${line}: the jump on ${date} looks like a ${terms} split. If it is one, list it in actions.csv.`;
  });
  return [
    `${file.file}: ${bars} of ${subject} from ${file.firstDate} to ${file.lastDate}${closes}`,
    ...[...firstFew(splits), ...firstFew(skips)].map((remark) => `  ${remark}`),
  ];
}

function firstFew(remarks: string[]): string[] {
  const more = remarks.length - MAX_REMARKS;
  return more > 0 ? [...remarks.slice(0, MAX_REMARKS), `and ${more} more, which --json lists`] : remarks;
}
