import { LRUCache } from "lru-cache";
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

const checked = new LRUCache<string, CheckedFile, PolicyFile>({
  max: 100,
  memoMethod(_key, _stale, { context: file }) {
    const { contents, problems } = readPolicy(file.source);
    const policy = contents && { ...contents, name: file.name };
    return { ...file, policy, problems, results: policy ? runTests(policy) : [] };
  },
});

/** The server's own checker and evaluator, run in the browser. A keystroke checks only the file that it changed. */
export function check(file: PolicyFile): CheckedFile {
  return checked.memo(`${file.name}\n${file.source}`, { context: file });
}

export function policiesOf(files: readonly PolicyFile[]): Policy[] {
  return files.flatMap((file) => check(file).policy ?? []);
}

export function failuresIn(files: readonly CheckedFile[]): number {
  return files.flatMap(({ results }) => results).filter(({ passed }) => !passed).length;
}
