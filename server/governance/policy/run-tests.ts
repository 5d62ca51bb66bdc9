import { type Check, strictest, type Verdict } from "@/server/governance/check";
import { readCondition } from "./condition";
import { evaluateOrder } from "./evaluate";
import { exampleFacts } from "./example-facts";
import { listsIn } from "./expression";
import { buildRule, type Policy, type PolicyTest, type Rule } from "./policy";

export interface TestResult {
  name: string;
  passed: boolean;
  expected: Verdict;
  verdict: Verdict;
  /** The rules that gave the verdict. */
  rules: string[];
  /** Why the test failed. */
  message?: string;
}

/** A shadow rule counts as live, so that its examples show what it will do. */
function asTested(rule: Rule, policy: Policy, test: PolicyTest): Rule {
  const live = rule.shadow ? { ...rule, shadow: false } : rule;
  if (test.lists.size === 0) return live;
  const readsStandIn = listsIn(rule.condition).some((name) => test.lists.has(name));
  return readsStandIn ? buildRule(live, readCondition(rule.when, new Map([...policy.lists, ...test.lists]))) : live;
}

function failureOf(test: PolicyTest, checks: Check[], verdict: Verdict, rules: string[]): string | undefined {
  const broken = checks.find(({ error }) => error);
  if (broken) return broken.message;
  const expectedRule = test.expect === "allow" ? undefined : test.rule;
  if (verdict !== test.expect || (expectedRule && !rules.includes(expectedRule))) {
    const from = (ids: string | undefined): string => (ids ? ` from ${ids}` : "");
    return `Expected ${test.expect}${from(expectedRule)}, but got ${verdict}${from(rules.join(", "))}.`;
  }
  const approvers = Math.max(0, ...checks.map((check) => check.approvers ?? 0));
  if (test.approvers === undefined || test.approvers === approvers) return undefined;
  return `Expected the number of approvers to be ${test.approvers}, but it is ${approvers}.`;
}

function runTest(policy: Policy, test: PolicyTest): TestResult {
  const { agent, space } = policy.scope;
  const filer = { ...(agent && { "agent.id": agent }), ...(space && { "agent.space": space }) };
  // Filling in the allowed list must not fail every example that names no symbol.
  const facts = exampleFacts(
    { ...filer, ...test.facts },
    (test.lists.get("allowed") ?? policy.lists.get("allowed"))?.[0],
  );
  const checks = evaluateOrder([{ ...policy, rules: policy.rules.map((rule) => asTested(rule, policy, test)) }], facts);
  const verdict = strictest(checks);
  const rules = checks.filter((check) => verdict !== "allow" && check.verdict === verdict).map(({ id }) => id);
  const message = failureOf(test, checks, verdict, rules);
  return { name: test.name, passed: message === undefined, expected: test.expect, verdict, rules, message };
}

/** Runs a file's examples against its own rules, with the evaluator of the live gate. */
export function runTests(policy: Policy): TestResult[] {
  return policy.tests.map((test) => runTest(policy, test));
}
