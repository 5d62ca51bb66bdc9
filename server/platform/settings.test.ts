import { resolve } from "node:path";
import { expect, test } from "vitest";
import { settings } from "./settings";

test("with nothing set, the console stays on loopback and the database is local", () => {
  expect(settings({ PORT: "", DATABASE_URL: "" })).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    databaseUrl: undefined,
  });
});

test("a relative home is made absolute", () => {
  expect(settings({ COUNTERSIGN_HOME: "my home" }).home).toBe(resolve("my home"));
});

test.each(["http", "-1", "80.5", "65536", "0x50"])("PORT=%s is refused by name", (PORT) => {
  expect(() => settings({ PORT })).toThrow(/^PORT must be a whole number/);
});

test.each(["mysql://desk:hunter2@db/desk", "postgres://desk:hunter2/x@db/desk", "postgres://desk:hunter2?x@db/desk"])(
  "%s is refused without repeating the password",
  (DATABASE_URL) => {
    expect(() => settings({ DATABASE_URL })).toThrow(/^DATABASE_URL must look like(?!.*hunter2)/);
  },
);
