import { readPolicy } from "@/server/governance/policy/parse";
import type { Policy, PolicyFile } from "@/server/governance/policy/policy";
import type { Problem } from "@/server/governance/policy/problem";
import { runTests, type TestResult } from "@/server/governance/policy/run-tests";

export interface CheckedFile extends PolicyFile {
  /** Missing while the file has errors. */
  policy?: Policy;
  problems: Problem[];
  results: TestResult[];
}

const checked = new WeakMap<PolicyFile, CheckedFile>();

/** The server's own checker and evaluator, run in the browser. A keystroke checks only the file that it changed. */
export function check(file: PolicyFile): CheckedFile {
  const known = checked.get(file);
  if (known) return known;
  const { contents, problems } = readPolicy(file.source);
  const policy = contents && { ...contents, name: file.name };
  const result = { ...file, policy, problems, results: policy ? runTests(policy) : [] };
  checked.set(file, result);
  return result;
}

export function policiesOf(files: readonly PolicyFile[]): Policy[] {
  return files.flatMap((file) => check(file).policy ?? []);
}

export function failuresIn(files: readonly CheckedFile[]): number {
  return files.flatMap(({ results }) => results).filter(({ passed }) => !passed).length;
}
