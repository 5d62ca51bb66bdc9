import type { Database } from "@/db/client";
import { auditInstall } from "@/server/observability/audit/install-log";

type ExportForm = "audit" | "csv" | "json" | "decision" | "report";

/** Called before the first byte leaves, so that nothing is exported unrecorded. Returns the entry's index. */
export function recordExport(db: Database, actor: string, form: ExportForm, what: object): Promise<number> {
  return db.transaction((tx) => auditInstall(tx, { ...what, kind: "audit.exported", actor, form }));
}
