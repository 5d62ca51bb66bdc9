/** Stands for a desk's name when a change may concern any of them. */
export const ANY_DESK = "*";

/** The id that people see for an event, and so for a decision, an order or a request: `desk.seq`. */
export function formatId(desk: string, seq: number): string {
  return `${desk}.${seq}`;
}

export function parseId(id: string): { desk: string; seq: number } | null {
  const [, desk, seq] = /^([\w-]+)\.(\d{1,15})$/.exec(id.trim()) ?? [];
  return desk && seq ? { desk, seq: Number(seq) } : null;
}
