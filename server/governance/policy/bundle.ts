import { z } from "zod";
import { CountersignError } from "@/server/platform/errors";
import { LIMITS } from "./limits";
import { parsePolicy } from "./parse";
import type { Policy, PolicyFile } from "./policy";
import { runTests } from "./run-tests";

/** Lower case, so that two names never meet in one file when they are exported. */
const FILE_NAME = /^[a-z0-9][a-z0-9_-]{0,79}$/;

/** All of an install's files, as a version or a draft holds them. */
export const bundleSchema = z
  .array(
    z.object({
      name: z.string().regex(FILE_NAME, "A file's name is up to 80 lower-case letters, digits and hyphens."),
      source: z.string(),
    }),
  )
  .min(1, "A policy needs at least one file.")
  .max(LIMITS.files, `The policy is over the limit of ${LIMITS.files} files.`)
  .refine((files) => new Set(files.map(({ name }) => name)).size === files.length, "Two files have the same name.")
  .refine(
    (files) => files.reduce((sum, { source }) => sum + source.length, 0) <= LIMITS.bundleCharacters,
    `The files together are over the limit of ${LIMITS.bundleCharacters} characters.`,
  );

/** The defaults first and then by name, so that a folder of files has one order wherever it is read. */
export function inOrder<File extends { name: string }>(files: readonly File[]): File[] {
  const key = ({ name }: File): string => (name === "default" ? "" : name);
  return files.toSorted((first, second) => (key(first) < key(second) ? -1 : 1));
}

/** `My Rules.YML` becomes `my-rules`. */
export function fileNameFrom(text: string): string {
  const words = text.toLowerCase().replace(/\.ya?ml$/, "");
  return (
    words
      .replace(/[^a-z0-9_]+/g, "-")
      .replace(/^[-_]+|-$/g, "")
      .slice(0, 80) || "rules"
  );
}

export function freeName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}-${number}`;
  return name;
}

/** Throws at the first invalid file, with the line and column of each of its errors. */
export function parseBundle(files: readonly PolicyFile[]): Policy[] {
  const { error } = bundleSchema.safeParse(files);
  if (error) throw new CountersignError("invalid", error.issues[0]?.message ?? error.message);
  return files.map(({ name, source }) => ({ ...parsePolicy(source, `${name}.yaml`), name }));
}

export function failingExamples(policies: readonly Policy[]): string[] {
  return policies.flatMap((policy) =>
    runTests(policy).flatMap(({ name, passed }) => (passed ? [] : [`“${name}” in ${policy.name}.yaml`])),
  );
}
