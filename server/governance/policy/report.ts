import { explainRule } from "./explain";
import type { PolicyFile } from "./files";
import { diagnose, parsePolicy } from "./parse";
import type { Effect, Policy } from "./policy";
import { locate } from "./problem";
import { runTests, type TestResult } from "./run-tests";

export interface PolicyReport {
  file: string;
  /** Whether every test passed. */
  ok: boolean;
  rules: { id: string; effect: Effect; reading: string }[];
  settings: Policy["settings"];
  tests: TestResult[];
  /** Each as `file:line:column: cause`. */
  warnings: string[];
}

/** Checks a policy file, reads its rules out and runs its tests. Throws if the file is invalid. */
export function reportOn({ name, source }: PolicyFile): PolicyReport {
  const policy = parsePolicy(source, name);
  const tests = runTests(policy);
  return {
    file: name,
    ok: tests.every(({ passed }) => passed),
    rules: policy.rules.map((rule) => ({ id: rule.id, effect: rule.effect, reading: explainRule(rule) })),
    settings: policy.settings,
    tests,
    warnings: diagnose(source).map((warning) => locate(warning, source, name)),
  };
}
