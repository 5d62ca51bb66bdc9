import { readFileSync } from "node:fs";
import { parseVerifierKey, type Verifier } from "@/server/observability/audit/checkpoint";
import { CountersignError, messageOf } from "@/server/platform/errors";

interface Format {
  format: string;
  version: number;
}

export const AUDIT_EXPORT = { format: "countersign-audit", version: 1 } as const;
export const DECISION_FILE = { format: "countersign-decision", version: 1 } as const;
export const PERIOD_EXPORT = { format: "countersign-period", version: 1 } as const;
export const ERASURE_RECEIPT = { format: "countersign-erasure", version: 1 } as const;
export const BACKUP = { format: "countersign-backup", version: 1 } as const;

export function readText(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new CountersignError("invalid", `Cannot read ${file} (${messageOf(error)}).`);
  }
}

export function readVerifierKey(file: string): Verifier {
  return parseVerifierKey(readText(file), file);
}

/** Refuses a file of another format or a later version. Whether its content holds is for the caller to check. */
export function parseAs({ format, version }: Format, text: string, file: string): Record<string, unknown> {
  let parsed: Record<string, unknown> | null;
  try {
    parsed = JSON.parse(text.trim());
  } catch (error) {
    throw new CountersignError("invalid", `${file} is not JSON: ${messageOf(error)}.`);
  }
  if (parsed?.format !== format) throw new CountersignError("invalid", `${file} is not a ${format} file.`);
  if (parsed.version === version) return parsed;
  throw new CountersignError(
    "invalid",
    `${file} has version ${JSON.stringify(parsed.version)}, and this program reads version ${version}.`,
  );
}
