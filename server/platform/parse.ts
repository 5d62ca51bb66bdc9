import type { z } from "zod";
import { CountersignError } from "./errors";

/** What a person gave, as the schema reads it. A refusal has a sentence for each problem, in the words of `sentence`. */
export function parseInput<T>(
  schema: z.ZodType<T>,
  value: unknown,
  sentence: (problem: string, field: string) => string = (problem) => `${problem}.`,
): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const sentences = error.issues.map(({ message, path }) => sentence(message.replace(/\.$/, ""), path.join(".")));
  throw new CountersignError("invalid", [...new Set(sentences)].join(" "));
}

/** The variables that the schema names. An empty value counts as unset. */
export function parseEnvironment<Shape extends z.ZodRawShape>(
  schema: z.ZodObject<Shape>,
  env: Record<string, string | undefined>,
): z.infer<z.ZodObject<Shape>> {
  const given = Object.keys(schema.shape).map((name) => [name, env[name] || undefined]);
  return parseInput(schema, Object.fromEntries(given), (problem, name) => `${name} ${problem}.`);
}
