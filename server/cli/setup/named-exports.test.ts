import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "@/server/platform/project-root";

const DIST = join(projectRoot(), "dist");
const chunks = readdirSync(DIST).filter((name) => name.endsWith(".js"));

test.each([
  ["nodemailer", "createTransport"],
  ["undici", "Agent"],
])("the built %s exports %s", async (name, wanted) => {
  const loaded = await import(join(DIST, String(chunks.find((chunk) => chunk.startsWith(`${name}-`)))));
  expect(loaded[wanted]).toBeTypeOf("function");
});

test("no other package that is loaded late has lost its names", () => {
  const unnamed = chunks
    .map((chunk) => [chunk, readFileSync(join(DIST, chunk), "utf8")])
    .filter(([, code]) => /^export default require_/m.test(code))
    .map(([chunk, code]) => code.match(/^\/\/ node_modules\/\S+/gm)?.at(-1) ?? chunk);
  // These serve another exchange of ccxt's, and Vercel's gateway. Neither is ever loaded.
  expect(unnamed.filter((entry) => !/\/ccxt\/.*\/protobuf\/|\/@vercel\/oidc\/|^token-util-/.test(entry))).toEqual([]);
});
