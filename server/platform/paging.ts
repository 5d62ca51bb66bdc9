export const PAGE_SIZE = 20;

export interface Page<Row> {
  rows: Row[];
  /** The place of the first row, from 0. */
  offset: number;
  size: number;
  total: number;
}

/** A page past the end gives the last. */
export function offsetOf(page: number, total: number): number {
  return (Math.max(1, Math.min(page, Math.ceil(total / PAGE_SIZE))) - 1) * PAGE_SIZE;
}

export async function paged<Row>(
  page: number,
  total: number,
  read: (offset: number, size: number) => Promise<Row[]> | Row[],
): Promise<Page<Row>> {
  const offset = offsetOf(page, total);
  return { rows: total > 0 ? await read(offset, PAGE_SIZE) : [], offset, size: PAGE_SIZE, total };
}
