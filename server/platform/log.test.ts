import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { log } from "./log";
import { scrub } from "./scrub";
import { takeTallies } from "./tally";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  takeTallies();
});

function written(write: () => void) {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  write();
  return stderr.mock.calls.map(([line]) => JSON.parse(String(line)));
}

test.each([
  ["No user operator@example.com here", "No user [email] here"],
  ["postgres://desk:p@ss@db.example.com:5432/main failed", "postgres://db.example.com:5432 failed"],
  ["POST https://hooks.example.com/T0/B0/abc?x=1 failed", "POST https://hooks.example.com failed"],
  ["Sent Bearer abcdefgh.ijkl", "Sent Bearer [hidden]"],
  ["/join?token=abc&next=1", "/join?token=[hidden]&next=1"],
  ["Failed query: insert\nparams: A Name,hash", "Failed query: insert"],
  ['invalid input syntax for type uuid: "A Name"', "invalid input syntax for type uuid"],
])("%s is scrubbed", (text, expected) => expect(scrub(text, {})).toBe(expected));

test("a secret setting's value never gets through, wherever it stands", async () => {
  await fc.assert(
    fc.property(fc.string(), fc.stringMatching(/^[A-Z0-9]{12,40}$/), fc.string(), (before, secret, after) => {
      expect(scrub(before + secret + after, { OPENAI_API_KEY: secret })).not.toContain(secret);
    }),
    { seed: 1 },
  );
});

test("a line is JSON with the cause of a failure, and takes in no object", () => {
  const error = new Error("Failed query\nparams: A Name", { cause: new Error("No row for operator@example.com") });
  const [line] = written(() => log("error", "It failed", { error, person: { name: "A Name" }, status: 500 }));
  expect(line).toMatchObject({ level: "error", msg: "It failed", reason: "No row for [email]", status: 500 });
  expect(line.stack).toContain("log.test.ts");
  expect(JSON.stringify(line)).not.toContain("A Name");
});

test("the level decides what is written", () => {
  expect(written(() => log("info", "Quiet"))).toEqual([]);
  vi.stubEnv("COUNTERSIGN_LOG_LEVEL", "info");
  expect(written(() => log("info", "Heard"))).toMatchObject([{ msg: "Heard" }]);
});

test("errors group across their numbers, and their variety is bounded", () => {
  written(() => {
    for (const seq of [1, 22]) log("error", `No event ${seq}`);
    for (let length = 1; length <= 100; length++) log("error", "x".repeat(length));
  });
  const errors = takeTallies().filter(({ name }) => name === "error");
  expect(errors[0]).toMatchObject({ label: "No event #", count: 2 });
  expect(errors.length).toBeLessThanOrEqual(51);
  expect(errors.reduce((sum, { count }) => sum + count, 0)).toBe(102);
});
