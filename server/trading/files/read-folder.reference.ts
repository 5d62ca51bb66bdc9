import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDataFolder } from "./read-folder";

test("every row of the real market is read", async () => {
  const dir = join(process.env.SHARED_DIR, "market");
  const data = await readDataFolder(dir);
  for (const list of ["instruments", "bars", "fundamentals", "earnings", "macro", "news"]) {
    const lines = readFileSync(join(dir, `${list}.csv`), "utf8")
      .trim()
      .split("\n");
    expect(data[list]).toHaveLength(lines.length - 1);
  }
});
