import type { Database, Transaction } from "@/db/client";
import { auditInstall } from "@/server/observability/audit/install-log";
import { notifyChanged } from "@/server/orchestrator/channels";
import {
  type PriceFileOptions,
  type PriceFileSummary,
  readPriceFile,
  summarise,
} from "@/server/trading/files/read-price-file";
import type { SourceFile } from "@/server/trading/files/source-file";
import { storeBars } from "@/server/trading/imports/store-bars";

interface ImportedFile extends PriceFileSummary {
  /** The bars that were not stored already. */
  added: number;
}

/** Stores every file, or none. Only one file's bars are in memory at a time. */
export function importPrices(
  db: Database | Transaction,
  actor: string,
  sources: readonly (string | SourceFile)[],
  options: PriceFileOptions,
): Promise<ImportedFile[]> {
  return db.transaction(async (tx) => {
    const files: ImportedFile[] = [];
    for (const source of sources) {
      const file = await readPriceFile(source, options);
      const series = await storeBars(tx, file);
      const symbols = file.symbols.length > 0 ? file.symbols : series.map(({ symbol }) => symbol);
      files.push({ ...summarise(file), symbols, added: series.reduce((total, { bars }) => total + bars, 0) });
    }
    const bars = files.reduce((total, { added }) => total + added, 0);
    if (bars === 0) return files;
    const symbols = [...new Set(files.flatMap((file) => (file.added > 0 ? file.symbols : [])))];
    await auditInstall(tx, { kind: "prices.imported", actor, symbols, bars });
    await notifyChanged(tx);
    return files;
  });
}
