import { distance } from "fastest-levenshtein";

/** Offsets into a text, in UTF-16 code units. `to` is exclusive. */
export interface Span {
  from: number;
  to: number;
}

/** An error keeps a policy from loading. A warning marks a rule that is valid but probably not what was meant. */
export interface Problem extends Span {
  severity: "error" | "warning";
  message: string;
}

export function errorAt({ from, to }: Span, message: string): Problem {
  return { from, to, severity: "error", message };
}

/** Ends the reading of a condition at its first error. */
export class Refusal extends Error {
  constructor(
    readonly span: Span,
    message: string,
  ) {
    super(message);
  }
}

/** `name:line:column: cause`, which editors and terminals can follow. */
export function locate({ from, message }: Problem, source: string, name: string): string {
  const lines = source
    .slice(0, from)
    .replace(/^\uFEFF/, "")
    .split("\n");
  return `${name}:${lines.length}:${(lines.at(-1) ?? "").length + 1}: ${message}`;
}

/** The candidate that `typed` is most likely a misspelling of, if any is close. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let fewestEdits = Math.min(3, Math.ceil(typed.length / 2), 2 + Math.floor(typed.length / 6)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= fewestEdits) continue;
    const edits = distance(typed.toLowerCase(), candidate.toLowerCase());
    if (edits < fewestEdits) [best, fewestEdits] = [candidate, edits];
  }
  return best;
}

const MAX_CHOICES_SHOWN = 12;

/** Refuses a word, with the likely spelling or else the choices. */
export function unknownWord(what: string, typed: string, choices: readonly string[]): string {
  const guess = nearest(typed, choices);
  const refusal = `Unknown ${what} ${JSON.stringify(typed)}`;
  if (guess) return `${refusal}: did you mean "${guess}"?`;
  if (choices.length === 0 || choices.length > MAX_CHOICES_SHOWN) return `${refusal}.`;
  return `${refusal}. Use one of: ${choices.join(", ")}.`;
}
