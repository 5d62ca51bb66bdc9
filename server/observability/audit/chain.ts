import { canonicalJson, sha256 } from "@/server/platform/hash";

/** What an entry says. The chain adds its place. */
export interface AuditRecord {
  kind: string;
  /** Wall time, in ISO 8601. */
  at: string;
  [field: string]: unknown;
}

export interface ChainHead {
  size: number;
  /** The last entry's leaf hash. */
  head: string | null;
}

/** RFC 6962: SHA-256 over a zero byte and the entry. */
export function leafHash(entry: string): string {
  return sha256(`\0${entry}`);
}

/** Turns records into the canonical entries that continue a log. */
export function extendChain(
  log: string,
  from: ChainHead,
  records: readonly AuditRecord[],
): { entries: string[]; to: ChainHead } {
  let { size, head } = from;
  const entries = records.map((record) => {
    const entry = canonicalJson(Object.assign({}, record, { log, index: size++, prev: head }));
    head = leafHash(entry);
    return entry;
  });
  return { entries, to: { size, head } };
}
