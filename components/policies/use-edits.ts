import { useEffect, useState } from "react";
import type { PolicyFile } from "@/server/governance/policy/policy";

interface Edits {
  files: PolicyFile[];
  /** What they were made on, which may have moved since. */
  base: number;
  hash?: string;
}

/** Unsaved edits. The tab keeps them, so that following a link or reloading loses nothing. */
export function useEdits(key: string): [Edits | null, (edits: Edits | null) => void] {
  const [held, hold] = useState<{ key: string; edits: Edits | null }>();
  useEffect(() => hold({ key, edits: JSON.parse(sessionStorage.getItem(key) ?? "null") }), [key]);

  function keep(edits: Edits | null): void {
    hold({ key, edits });
    if (edits) sessionStorage.setItem(key, JSON.stringify(edits));
    else sessionStorage.removeItem(key);
  }
  return [held?.key === key ? held.edits : null, keep];
}
