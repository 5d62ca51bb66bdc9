import type { Verdict } from "@/server/governance/check";
import { type Compiled, compile } from "./compile";
import type { Lists } from "./condition";
import { type Expression, factsIn, type Scalar } from "./expression";
import { type Bound, boundsOf, compileMeasure, type Measure } from "./figures";
import type { Scope } from "./scope";
import type { SettingValue } from "./settings";

export type Effect = Exclude<Verdict, "allow">;

/** A rule as its file states it. */
interface RuleText {
  id: string;
  effect: Effect;
  when: string;
  message?: string;
  approvers?: number;
  days?: number;
  shadow: boolean;
  space?: string;
  agent?: string;
}

export interface Rule extends RuleText {
  message: string;
  condition: Expression;
  fires: Compiled;
  measure: Measure;
  bounds: Bound[];
  /** False when the account's own facts are enough to evaluate it. */
  needsOrder: boolean;
}

export interface PolicyTest {
  name: string;
  /** By path, such as `order.notional`. */
  facts: Record<string, Scalar>;
  /** Stand in for the file's lists of the same names. */
  lists: Lists;
  expect: Verdict;
  rule?: string;
  approvers?: number;
}

export interface PolicyFile {
  name: string;
  source: string;
}

export interface Policy {
  name: string;
  scope: Scope;
  rules: readonly Rule[];
  tests: readonly PolicyTest[];
  lists: Lists;
  /** These override what agents have learned. */
  settings: Record<string, SettingValue>;
}

export function buildRule(text: RuleText, condition: Expression): Rule {
  return {
    ...text,
    message: text.message ?? `The rule ${text.id} applies.`,
    approvers: text.effect === "escalate" ? (text.approvers ?? 1) : undefined,
    days: text.effect === "reduce-only" ? (text.days ?? 1) : undefined,
    condition,
    fires: compile(condition),
    measure: compileMeasure(condition),
    bounds: boundsOf(condition),
    needsOrder: Boolean(text.space ?? text.agent) || factsIn(condition).some((fact) => fact.needsOrder),
  };
}
