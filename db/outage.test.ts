import { expect, test } from "vitest";
import { outageOf } from "./outage";

const failure = (code: string, syscall?: string) => Object.assign(new Error(code), { code, syscall });

test.each([
  ["53100", undefined, "disk-full"],
  ["53300", undefined, "database-exhausted"],
  ["25006", undefined, "database-read-only"],
  ["57P01", undefined, "database-away"],
  ["EHOSTUNREACH", "connect", "database-away"],
  ["ENOENT", "connect", "database-away"],
  ["ENOENT", "open", undefined],
  ["23505", undefined, undefined],
])("%s from %s is %s, also as a query's cause", (code, syscall, outage) => {
  expect(outageOf(new Error("Failed query", { cause: failure(code, syscall) }))).toBe(outage);
});

test("an internal error is an outage only if it ends the session", () => {
  const internal = (more: object) => outageOf(Object.assign(failure("XX000"), more));
  expect(internal({ severity: "ERROR" })).toBeUndefined();
  expect(internal({ severity: "FATAL" })).toBe("database-away");
  expect(internal({ severity: "FATAL", routine: "write_item" })).toBe("disk-full");
});

test("a web service that refuses is no outage of the database", () => {
  expect(outageOf(new TypeError("fetch failed", { cause: failure("ECONNREFUSED", "connect") }))).toBeUndefined();
});
