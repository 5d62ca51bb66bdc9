import { z } from "zod";
import type { Database } from "@/db/client";
import type { Scope } from "@/server/agents/outside/terms";
import type { Bearer } from "@/server/orchestrator/outside/tokens";
import { canonicalJson, sha256 } from "@/server/platform/hash";
import { parseFields, Refusal } from "./refusal";

export const MAX_AGENT_BODY_BYTES = 64 * 1024;

export interface Caller {
  db: Database;
  bearer: Bearer;
  /** Aborts when the caller has gone. */
  signal: AbortSignal;
}

export interface Call extends Caller {
  /** Set where the input has an `idempotencyKey`. `sendOnce` honours it. */
  once?: { key: string; fingerprint: string };
}

/** One thing that a token can do. Its REST route, its part of the OpenAPI document and its MCP tool all follow from this. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  /** The MCP tool's name, and the OpenAPI operation's id. */
  name: string;
  /** A GET takes its input from the query, so its numbers need `z.coerce`. */
  method: "GET" | "POST";
  /** Under /api/v1. */
  path: string;
  /** Null where any live token will do. */
  scope: Scope | null;
  description: string;
  input: Input;
  output: Output;
  /** Its answer goes out as `output` parses it. */
  run(input: z.output<Input>, call: Call): Promise<z.input<Output>>;
}

export function operation<Input extends z.ZodObject, Output extends z.ZodObject>(
  spec: Operation<Input, Output>,
): Operation {
  return spec as unknown as Operation;
}

export const idempotencyKey = z
  .string()
  .regex(/^[!-~]{1,200}$/, "Expected 1 to 200 ASCII characters, with no spaces")
  .describe("A repeat with the same key and body acts once. The same key with another body gets 409.");

export function mayCall({ scope }: Operation, { scopes }: Bearer): boolean {
  return scope === null || scopes.includes(scope);
}

export function jsonSchemaOf(schema: z.ZodObject, io: "input" | "output"): z.core.JSONSchema.ObjectSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io });
  return { ...rest, type: "object" };
}

export async function perform(wanted: Operation, given: unknown, caller: Caller): Promise<Record<string, unknown>> {
  if (!mayCall(wanted, caller.bearer)) throw new Refusal(403, `This token lacks the ${wanted.scope} scope.`);
  const input = parseFields(wanted.input, given);
  const key = input.idempotencyKey;
  const once = typeof key === "string" ? { key, fingerprint: sha256(canonicalJson([wanted.name, input])) } : undefined;
  return wanted.output.parse(await wanted.run(input, { ...caller, once }));
}

export const waitSeconds = z.coerce.number().min(0).max(30).default(0);
