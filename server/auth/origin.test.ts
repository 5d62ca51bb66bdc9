import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { originOf } from "./origin";
import { returnPath } from "./paths";

afterEach(() => vi.unstubAllEnvs());

test("localhost and numeric addresses are ours, and another name only once it is configured", () => {
  for (const host of ["localhost:3000", "127.0.0.1:3000", "[::1]:3000"]) expect(originOf(host)).toBe(`http://${host}`);
  for (const host of ["desk.example.com", "localhost.example.com", "", undefined]) expect(originOf(host)).toBeNull();

  vi.stubEnv("COUNTERSIGN_URL", "https://desk.example.com/");
  expect(originOf("Desk.example.com:443")).toBe("https://desk.example.com");
  expect(originOf("localhost:3000")).toBe("http://localhost:3000");
  expect(originOf("other.example.com")).toBeNull();
});

test("the page to return to after signing in is always one of ours", async () => {
  expect(returnPath("/settings?tab=roles")).toBe("/settings?tab=roles");
  const pieces = fc.constantFrom("/", "\\", "\t", "\n", " ", ".", "@", ":", "https:", "example.com");
  await fc.assert(
    fc.property(fc.string({ unit: pieces }), (next) => {
      const url = new URL(returnPath(next), "http://localhost");
      expect(url.origin).toBe("http://localhost");
      expect(url.pathname).not.toMatch(/^\/\//);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
