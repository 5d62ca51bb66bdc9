import type { Document } from "yaml";
import type { z } from "zod";
import { LIMITS } from "./limits";
import { errorAt, type Problem, type Span } from "./problem";
import { type Path, problemAtKey, readYaml, spanAt, spanWithin } from "./yaml-source";

const SHAPES: Record<string, string> = {
  string: "a single value",
  array: 'a list, with each entry on its own line after "- " or all of them in [brackets]',
  object: "keys and values, each written as key: value",
  record: "keys and values, each written as key: value",
};

function describeShape(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "invalid_type") return undefined;
  return issue.input === undefined
    ? `"${String(issue.path?.at(-1))}" is missing.`
    : `Expected ${SHAPES[issue.expected]}.`;
}

/** A YAML file being read, which gathers problems and knows where in the text each belongs. */
export class Reading {
  readonly problems: Problem[] = [];
  readonly document: Document;

  constructor(private readonly source: string) {
    this.document = readYaml(source);
  }

  get hasErrors(): boolean {
    return this.problems.some(({ severity }) => severity === "error");
  }

  get isFull(): boolean {
    return this.problems.length >= LIMITS.problems && this.hasErrors;
  }

  refuse(path: Path, message: string): void {
    this.problems.push(errorAt(spanAt(this.document, path), message));
  }

  refuseKey(path: Path, message: string): void {
    this.problems.push(problemAtKey(this.document, path, message));
  }

  /** Takes a problem whose offsets are into the value at `path`. */
  reportWithin(path: Path, problem: Problem): void {
    const span: Span = spanWithin(this.source, this.document, path, problem);
    this.problems.push({ ...problem, ...span });
  }

  /** The value at `path` as the schema reads it, or undefined after reporting why not. */
  take<T>(schema: z.ZodType<T>, value: unknown, path: Path): T | undefined {
    if (this.isFull) return undefined;
    const result = schema.safeParse(value, { error: describeShape });
    if (result.success) return result.data;
    // A misspelt key is also a missing one, and the spelling is the cause.
    const misspelt = result.error.issues.filter(({ code }) => code === "unrecognized_keys");
    for (const issue of (misspelt.length > 0 ? misspelt : result.error.issues).slice(0, LIMITS.problems)) {
      const at = [...path, ...issue.path];
      if (issue.code === "unrecognized_keys") this.refuseKey([...at, issue.keys[0] ?? ""], issue.message);
      else if (issue.code === "invalid_key") this.refuseKey(at, issue.issues[0]?.message ?? issue.message);
      else if (issue.code === "custom" && issue.params?.atKey) this.refuseKey(at, issue.message);
      else this.refuse(at, issue.message);
    }
    return undefined;
  }
}
