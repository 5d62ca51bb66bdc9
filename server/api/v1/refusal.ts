import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import type { z } from "zod";
import { publicError } from "@/server/api/errors";

const MAX_FIELDS_NAMED = 20;

interface Details {
  /** What is wrong, by the field's path. */
  fields?: Record<string, string>;
  headers?: Record<string, string>;
}

/** A failure with more to say than a `CountersignError`. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly status: number,
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }
}

export function badFields(fields: Record<string, string>): Refusal {
  return new Refusal(400, `These fields are not valid: ${Object.keys(fields).join(", ")}.`, { fields });
}

export function parseFields<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => [[...issue.path, key].join("."), "There is no such field"])
      : [[issue.path.join(".") || "body", issue.message]],
  );
  throw badFields(Object.fromEntries(problems.slice(0, MAX_FIELDS_NAMED)));
}

/** What a caller is told of any failure, over REST and over MCP. */
export function failureOf(thrown: unknown): { status: number; error: string } & Details {
  if (thrown instanceof Refusal) return { status: thrown.status, error: thrown.message, ...thrown.details };
  const error = publicError(thrown);
  return { status: getHTTPStatusCodeFromError(error), error: error.message };
}
