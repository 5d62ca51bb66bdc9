import { pino } from "pino";
import { messageOf } from "./errors";
import { scrub } from "./scrub";
import { type LogLevel, settings } from "./settings";
import { tally } from "./tally";

/** All but `error` are written as numbers or text, since an object could bring a request or a person into the log. */
type Fields = Record<string, unknown>;

const MAX_FRAMES = 12;

const logger = pino(
  {
    level: "info",
    base: { service: "countersign", pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  { write: (line) => process.stderr.write(line) },
);

/** The cause says more than its wrapper, which for Drizzle is the whole query. */
function describe(thrown: unknown): { reason: string; during?: string; stack?: string } {
  const error = thrown instanceof Error && thrown.cause instanceof Error ? thrown.cause : thrown;
  const frames = error instanceof Error ? error.stack?.match(/^ {4}at .*:\d+\)?$/gm) : null;
  const during = error === thrown ? undefined : scrub(messageOf(thrown));
  return { reason: scrub(messageOf(error)), during, stack: frames?.slice(0, MAX_FRAMES).join("\n") };
}

/** Writes one line of JSON to standard error, and counts it. What varies belongs in `fields`, so that errors group. */
export function log(level: LogLevel, message: string, { error, ...fields }: Fields = {}): void {
  const { values } = logger.levels;
  if (Number(values[level]) < Number(values[settings().logLevel])) return;
  const text = scrub(message);
  const failure = error === undefined ? undefined : describe(error);
  const plain = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === "number" ? value : scrub(String(value)),
  ]);
  logger[level]({ ...Object.fromEntries(plain), ...failure }, text);
  tally("line", level);
  if (level !== "error" && level !== "fatal") return;
  const summary = failure ? `${text}: ${failure.reason}` : text;
  tally("error", summary.replace(/\n.*/s, "").replaceAll(/\b[\da-f]*\d[\da-f]*\b/g, "#"));
}
