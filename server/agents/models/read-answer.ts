import type { z } from "zod";

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The text itself, or else what a server that ignores the format wraps in a code fence or in prose. */
function jsonIn(text: string): unknown {
  const said = text.split("</think>").at(-1) ?? text;
  const fenced = said.split("```").filter((_, index) => index % 2 === 1);
  const braced = [...fenced.reverse(), said].map((part) => part.slice(part.indexOf("{"), part.lastIndexOf("}") + 1));
  return [text, ...braced].map(parsed).find((value) => value !== undefined);
}

const MAX_ERRORS = 12;

export function readAnswer<Output>(text: string, schema: z.ZodType<Output>): { output: Output } | { errors: string[] } {
  const json = jsonIn(text);
  if (json === undefined) return { errors: ["The answer holds no JSON object."] };
  const { data, error } = schema.safeParse(json);
  if (!error) return { output: data };
  return {
    errors: error.issues.slice(0, MAX_ERRORS).map(({ path, message }) => `${path.join(".") || "answer"}: ${message}`),
  };
}
