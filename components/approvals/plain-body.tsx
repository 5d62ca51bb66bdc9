import type { ReactNode } from "react";
import { formatLabel, spelledOut } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import type { RequestCard } from "@/server/api/approvals/card";
import type { Json } from "@/server/platform/json";

const EXPLANATIONS: Partial<Record<RequestCard["topic"], string>> = {
  question: "An agent asks something that only a person can know. Trading goes on meanwhile.",
  saga: "A step went wrong in a way that cannot be undone by rule. Accept what happened, or roll back what can still be rolled back.",
  promotion: "An agent has qualified for more autonomy, which only people can give.",
};

function figuresIn(detail: Json, name = "detail"): [string, string][] {
  if (detail === null) return [];
  if (typeof detail !== "object" || Array.isArray(detail))
    return [[name, typeof detail === "string" ? detail : JSON.stringify(detail)]];
  return Object.entries(detail).flatMap(([key, value]) => figuresIn(value, key));
}

/** A question, a saga or a promotion, with whatever figures it came with. */
export function PlainBody({ card }: { card: RequestCard }): ReactNode {
  const figures = figuresIn(card.detail);
  return (
    <div className="grid max-w-xl gap-4">
      <Section title="Why a person is needed">
        <p>{EXPLANATIONS[card.topic]}</p>
      </Section>
      {figures.length > 0 && (
        <Section title="Figures">
          <dl className="divide-y">
            {figures.map(([name, value]) => (
              <div key={name + value} className="flex justify-between gap-6 py-1">
                <dt className="shrink-0 text-muted">{formatLabel(spelledOut(name))}</dt>
                <dd className="wrap-anywhere text-right tabular-nums">{value}</dd>
              </div>
            ))}
          </dl>
        </Section>
      )}
    </div>
  );
}
