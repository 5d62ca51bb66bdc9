/** What an entry can be found by. An act of two people names both. */
export function termsOf({ kind, actor }: { kind?: unknown; actor?: unknown }): string[] {
  return [...[kind ?? []].flat().map((one) => `kind:${one}`), ...[actor ?? []].flat().map((one) => `actor:${one}`)];
}
