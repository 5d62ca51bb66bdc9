import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { type Check, VERDICTS } from "@/server/governance/check";
import { exampleFacts } from "@/server/governance/policy/example-facts";
import { explainRule } from "@/server/governance/policy/explain";
import { factsIn, type Scalar } from "@/server/governance/policy/expression";
import { FACTS, type Fact, type Facts } from "@/server/governance/policy/facts";
import type { Rule } from "@/server/governance/policy/policy";
import { retrialUnder } from "@/server/governance/policy/retrial";
import type { FoundIntent } from "@/server/orchestrator/policies/past";
import { messageOf } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { FactInput, factFrom, factToType } from "./fact-input";
import { useDeskPolicies } from "./use-desk-policies";
import { VerdictBadge } from "./verdict-badge";
import { describeOrder, formatFact, labelWithUnit } from "./wording";
import { useWorkbench } from "./workbench";

/** Rounded to be read. The exact figure counts until it is typed over. */
function recordedText(facts: Record<string, Record<string, Scalar>>, fact: Fact): string {
  const value = facts[fact.group]?.[fact.field] ?? "";
  return factToType(fact, typeof value === "number" ? round(value, 6) : value);
}

/** A fact that cannot be read keeps its recorded value, and gets an error. */
function withTyped(facts: Facts, typed: Record<string, string>): { facts: Facts; errors: Record<string, string> } {
  const [changed, errors] = [structuredClone(facts), {} as Record<string, string>];
  for (const fact of FACTS.values()) {
    const text = typed[fact.path];
    try {
      if (text !== undefined) Object.assign(changed[fact.group as keyof Facts], { [fact.field]: factFrom(fact, text) });
    } catch (error) {
      errors[fact.path] = messageOf(error);
    }
  }
  return { facts: changed, errors };
}

function Finding({ rule, check }: { rule?: Rule; check: Check }): ReactNode {
  const unit = rule?.bounds.findLast(({ limit }) => limit === check.limit)?.unit;
  return (
    <li className="flex items-center gap-3 px-4 py-2">
      <div className="min-w-0 flex-1 break-words">
        <p>{rule && !check.error ? explainRule(rule) : check.message}</p>
        <p className="text-faint text-xs">
          <span className="font-mono">{check.id}</span>
          {typeof check.value === "number" &&
            `: ${formatFact(check.value, unit)} against ${formatFact(check.limit, unit)}`}
        </p>
      </div>
      {check.shadow && <Badge>Would {check.shadow}</Badge>}
      <VerdictBadge verdict={check.verdict} approvers={check.approvers} />
    </li>
  );
}

/** Judges an order by the files on screen, with any of its facts changed. With no past order it takes a made-up one. */
export function IntentTrial({ intent }: { intent?: FoundIntent }): ReactNode {
  const invalid = useWorkbench().checked.find(({ policy }) => !policy);
  const policies = useDeskPolicies(intent?.desk);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const past = intent ?? { facts: exampleFacts(), floor: "allow" as const, intentsToday: 1 };
  const { facts, errors } = withTyped(past.facts, typed);
  const outcome = retrialUnder(policies)({ ...past, facts });

  const rules = policies.flatMap((policy) => policy.rules.map((rule) => ({ rule, key: `${policy.name} ${rule.id}` })));
  const severity = ({ verdict, shadow }: Check): number => VERDICTS.indexOf(shadow ?? verdict);
  const findings = [
    ...outcome.ofSettings.filter(({ verdict }) => verdict !== "allow").map((check) => ({ check, key: check.id })),
    ...outcome.ofRules.map((check, index) => ({ check, key: check.id, ...rules[index] })),
  ].sort((first, second) => severity(second.check) - severity(first.check));
  const read = new Set([
    "order.confidence",
    ...rules.flatMap(({ rule }) => factsIn(rule.condition).map(({ path }) => path)),
  ]);

  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <Card aria-label="Verdict">
        <CardHeader
          title={describeOrder(facts.order)}
          description={
            intent ? (
              <DecisionLink id={intent.decision}>Decision {intent.decision}</DecisionLink>
            ) : (
              "A made-up order on a quiet $100,000 account."
            )
          }
        >
          {intent && (
            <>
              Under {intent.policyVersion} <VerdictBadge verdict={intent.verdict} />{" "}
              <ArrowRight className="size-4 text-faint" />
            </>
          )}
          <output className="flex items-center gap-2">
            Now <VerdictBadge verdict={outcome.verdict} approvers={outcome.approvers} />
          </output>
        </CardHeader>
        {invalid && (
          <Notice tone="warning" className="rounded-none">
            {invalid.name}.yaml has errors, so its rules are left out.
          </Notice>
        )}
        {past.floor !== "allow" && (
          <Notice className="rounded-none">
            The gate's own checks said {past.floor}, as for dissent or an agent's level. No rule can make that milder.
          </Notice>
        )}
        <ul className="divide-y">
          {findings.map(({ key, ...finding }) => (
            <Finding key={key} {...finding} />
          ))}
        </ul>
      </Card>
      <Card aria-label="Facts">
        <CardHeader title="The facts that the rules read" description="Change one. The others stay as recorded.">
          {Object.keys(typed).length > 0 && (
            <Button size="sm" onClick={() => setTyped({})}>
              Reset
            </Button>
          )}
        </CardHeader>
        <CardBody className="grid gap-3 text-xs sm:max-xl:grid-cols-2">
          {[...FACTS.values()]
            .filter(({ path }) => read.has(path))
            .map((fact) => (
              <Field key={fact.path} label={labelWithUnit(fact.label, fact.unit)} error={errors[fact.path]}>
                <FactInput
                  fact={fact}
                  value={typed[fact.path] ?? recordedText(past.facts, fact)}
                  onChange={({ target }: { target: { value: string } }) =>
                    setTyped({ ...typed, [fact.path]: target.value })
                  }
                />
              </Field>
            ))}
        </CardBody>
      </Card>
    </div>
  );
}
