import { expect, onTestFinished, test, vi } from "vitest";
import { captureConsole } from "./console";

test("what a library prints is logged in words, with its error's reason", () => {
  vi.stubGlobal("console", { ...console });
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    stderr.mockRestore();
    vi.unstubAllGlobals();
  });
  captureConsole();
  console.error("⨯", new Error("No such page"));
  console.warn("It is slow", { person: "A Name" });
  expect(stderr.mock.calls.map(([line]) => JSON.parse(String(line)))).toMatchObject([
    { level: "error", msg: "A library reported", reason: "No such page" },
    { level: "warn", msg: "It is slow" },
  ]);
});
