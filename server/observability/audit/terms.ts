/** What an entry can be found by. Each is the very text that its canonical JSON holds. */
export function termsOf({ kind, actor }: { kind?: unknown; actor?: unknown }): string[] {
  const terms: string[] = [];
  if (typeof kind === "string") terms.push(`"kind":${JSON.stringify(kind)}`);
  if (typeof actor === "string") terms.push(`"actor":${JSON.stringify(actor)}`);
  return terms;
}
