import type { Check } from "@/server/governance/check";
import { messageOf } from "@/server/platform/errors";
import type { AccountFacts, Facts } from "./facts";
import type { Bound } from "./figures";
import type { Policy, Rule } from "./policy";
import { coversFiler, type Filer } from "./scope";

const NO_POLICY: Check = { id: "policy", verdict: "deny", message: "No policy is loaded, so nothing may trade." };

/** A sale is exactly what reduce-only permits, so the account's state cannot count against one. */
function spares(rule: Rule, facts: Facts): boolean {
  return rule.effect === "reduce-only" && !rule.needsOrder && facts.order.side === "sell";
}

function finding(rule: Rule, facts: AccountFacts, isSpared: boolean): Check {
  try {
    const fired = rule.fires(facts) === true;
    const check: Check = { id: rule.id, verdict: "allow" };
    const figures = rule.measure(facts, fired);
    if (figures) {
      check.value = figures.value;
      check.limit = figures.limit;
    }
    if (!fired || isSpared) return check;
    check.verdict = rule.effect;
    check.message = rule.message;
    if (rule.approvers !== undefined) check.approvers = rule.approvers;
    if (rule.days !== undefined) check.days = rule.days;
    return check;
  } catch (error) {
    const message = `The rule ${rule.id} could not be evaluated: ${messageOf(error)}.`;
    return { id: rule.id, verdict: "deny", message, error: true };
  }
}

function checkRule(rule: Rule, facts: AccountFacts, isSpared: boolean): Check {
  const check = finding(rule, facts, isSpared);
  if (!rule.shadow || check.verdict === "allow") return check;
  const { approvers: _approvers, days: _days, ...recorded } = check;
  return { ...recorded, verdict: "allow", shadow: check.verdict };
}

/** One check for every rule of every policy. All apply, so no file can undo another's rule. */
export function evaluateOrder(policies: readonly Policy[], facts: Facts): Check[] {
  if (policies.length === 0) return [NO_POLICY];
  const checks: Check[] = [];
  for (const { rules } of policies) {
    for (const rule of rules) {
      const applies = coversFiler(rule, facts.agent);
      checks.push(applies ? checkRule(rule, facts, spares(rule, facts)) : { id: rule.id, verdict: "allow" });
    }
  }
  return checks;
}

/** Whether the rule is also checked whenever prices move the account's value. */
function watchesAccount({ effect, needsOrder }: Rule): boolean {
  return !needsOrder && (effect === "reduce-only" || effect === "halt");
}

/** The reduce-only and halt rules that need no order. */
export function evaluateAccount(policies: readonly Policy[], facts: AccountFacts): Check[] {
  return policies.flatMap(({ rules }) => rules.filter(watchesAccount).map((rule) => checkRule(rule, facts, false)));
}

/** An escalating rule is evaluated too, since one that errors denies. */
function mayBlock(rule: Rule, facts: Facts): boolean {
  try {
    return rule.fires(facts) === true && rule.effect !== "escalate" && !spares(rule, facts);
  } catch {
    return true;
  }
}

/** The first finding stricter than escalate, or null. It builds no other check, for agents that search for a size. */
export function permits(policies: readonly Policy[], facts: Facts): Check | null {
  if (policies.length === 0) return NO_POLICY;
  for (const { rules } of policies) {
    for (const rule of rules) {
      if (!rule.shadow && coversFiler(rule, facts.agent) && mayBlock(rule, facts)) return finding(rule, facts, false);
    }
  }
  return null;
}

/**
 * The tightest fixed limit of the live rules with this id. The first of them says what the limit measures.
 * A narrowed rule counts only for a `filer` that it covers.
 */
export function limitOf(policies: readonly Policy[], ruleId: string, filer?: Filer): number | undefined {
  let tightest: Bound | undefined;
  for (const { rules } of policies) {
    for (const rule of rules) {
      if (rule.id !== ruleId || rule.shadow || !coversFiler(rule, filer)) continue;
      tightest ??= rule.bounds.at(-1);
      const bound = rule.bounds.findLast(({ kind }) => kind === tightest?.kind);
      if (!bound || !tightest) continue;
      if (bound.firesAbove ? bound.limit < tightest.limit : bound.limit > tightest.limit) tightest = bound;
    }
  }
  return tightest?.limit;
}
