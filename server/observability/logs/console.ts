import { log } from "@/server/platform/log";
import type { LogLevel } from "@/server/platform/settings";

const LEVELS = { debug: "info", log: "info", info: "info", warn: "warn", error: "error" } satisfies Record<
  string,
  LogLevel
>;

/** Sends what libraries print to the log. Objects other than errors are left out, since they could hold anything. */
export function captureConsole(): void {
  for (const [method, level] of Object.entries(LEVELS)) {
    console[method as keyof typeof LEVELS] = (...parts: unknown[]): void => {
      const text = parts.filter((part) => typeof part === "string").join(" ");
      // Next.js puts only a symbol before an error.
      const message = /\w/.test(text) ? text.trim() : "A library reported";
      log(level, message, { error: parts.find((part) => part instanceof Error) });
    };
  }
}
