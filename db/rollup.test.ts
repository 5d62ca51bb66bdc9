import { afterAll, expect, test } from "vitest";
import { testDatabase } from "@/server/testing/database";
import { type Rollup, rolledUp, type Stretch } from "./rollup";

const { db, drop } = await testDatabase();
afterAll(drop);

/** Adds up a list, and notes which stretches it was asked for. */
function adder(name: string, rows: number[]) {
  return async (end: number, more: Partial<Rollup<number>> = {}) => {
    const read: number[][] = [];
    async function add(sum: number, { after, through }: Stretch) {
      read.push([after, through]);
      return rows.slice(after, through).reduce((a, b) => a + b, sum);
    }
    return { sum: await rolledUp(db, end, { name, empty: 0, step: 3, add, ...more }), read };
  };
}

test("a reader goes on from where the last one stored, and one who is behind gets nothing from the future", async () => {
  const upTo = adder("plain", [1, 2, 4, 8, 16, 32]);
  expect(await upTo(4)).toEqual({ sum: 15, read: [[0, 4]] });
  expect(await upTo(4)).toEqual({ sum: 15, read: [] });
  expect(await upTo(6)).toEqual({ sum: 63, read: [[4, 6]] });
  expect(await upTo(2)).toEqual({ sum: 3, read: [[0, 2]] });
});

test("rows that may still change are read every time, and a new basis starts over", async () => {
  const rows = [1, 2, 4, 8, 16];
  const upTo = adder("changing", rows);
  const settled = async () => 4;
  expect((await upTo(5, { settled })).sum).toBe(31);
  rows[4] = 0;
  expect(await upTo(5, { settled })).toEqual({ sum: 15, read: [[4, 5]] });
  rows[0] = 0;
  expect((await upTo(5, { settled, basis: 1 })).sum).toBe(14);
});
