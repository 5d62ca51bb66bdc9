import { randomUUID } from "node:crypto";
import { getTRPCErrorFromUnknown, type TRPC_ERROR_CODE_KEY, TRPCError } from "@trpc/server";
import type { z } from "zod";
import { OUTAGES, outageOf } from "@/db/outage";
import { type ErrorCode, isCountersignError } from "@/server/platform/errors";
import { log } from "@/server/platform/log";

const CODES: Record<ErrorCode, TRPC_ERROR_CODE_KEY> = {
  invalid: "BAD_REQUEST",
  "not-found": "NOT_FOUND",
  forbidden: "FORBIDDEN",
  conflict: "CONFLICT",
  unavailable: "SERVICE_UNAVAILABLE",
};

/** What a caller is told about a failure. An unexpected one goes to the log, and only its reference goes out. */
export function publicError(thrown: unknown): TRPCError {
  const error = getTRPCErrorFromUnknown(thrown);
  const { cause } = error;
  if (isCountersignError(cause)) return new TRPCError({ code: CODES[cause.code], message: cause.message, cause });
  if (error.code === "BAD_REQUEST" && cause && "issues" in cause) {
    return new TRPCError({ code: error.code, message: describeIssues(cause.issues as z.core.$ZodIssue[]) });
  }
  if (error.code !== "INTERNAL_SERVER_ERROR") return error;
  const outage = (cause as NodeJS.ErrnoException | undefined)?.code === "ENOSPC" ? "disk-full" : outageOf(cause);
  if (outage)
    return new TRPCError({
      code: "SERVICE_UNAVAILABLE",
      message: `This failed, as ${OUTAGES[outage]}. Try again later.`,
    });
  const reference = randomUUID().slice(0, 8);
  log("error", "A request failed", { reference, error: cause ?? error });
  return new TRPCError({ code: error.code, message: `The server failed. Its log has the cause, under ${reference}.` });
}

/** A message of ours is a sentence. One of the library's needs the name of its field. */
function describeIssues(issues: z.core.$ZodIssue[]): string {
  const describe = ({ path, message }: z.core.$ZodIssue): string =>
    message.endsWith(".") ? message : `${path.join(".") || "input"}: ${message}.`;
  return [...new Set(issues.slice(0, 5).map(describe))].join(" ");
}
