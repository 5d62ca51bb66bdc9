import { formatDistanceStrict } from "date-fns";
import type { ReactNode } from "react";
import { formatMoney } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { TradeCard } from "@/server/api/approvals/card";
import { OutlookSection } from "./outlook-section";
import { PriceChart } from "./price-chart";
import { ImpactTable, VotesTable } from "./trade-tables";
import { wordsFor } from "./wording";

function CaseAgainst({ against, terms }: TradeCard): ReactNode {
  if (against.length === 0) return <p className="text-muted">The record holds no vote or analysis against it.</p>;
  return (
    <ul className="grid gap-1 border-negative/50 border-l-2 pl-3">
      {against.map((argument) => {
        const [point, figures] = wordsFor(argument, terms.side);
        return (
          <li key={argument.kind} className="leading-[1.125rem]">
            <span className="font-medium">{point}</span> <span className="text-muted">{figures}</span>
          </li>
        );
      })}
    </ul>
  );
}

export function TradeBody({ trade }: { trade: TradeCard }): ReactNode {
  const { reasons, facts, priceAt, priceAgeMs } = trade;
  return (
    <div className="grid @2xl:grid-cols-2 gap-x-6 gap-y-3">
      <div className="grid min-w-0 content-start gap-3">
        <Section title="Why a person is needed" aside={<span>Policy {trade.policyVersion}</span>}>
          <ul className="break-words font-medium leading-[1.125rem]">
            {[...new Set(reasons.map(({ message }) => message))].map((message) => (
              <li key={message}>{message}</li>
            ))}
          </ul>
        </Section>
        <Section title="The strongest case against">
          <CaseAgainst {...trade} />
        </Section>
        <VotesTable votes={trade.votes} />
        {trade.outlook && <OutlookSection outlook={trade.outlook} />}
      </div>
      <div className="grid min-w-0 content-start gap-3">
        <Section
          title={`Price ${formatMoney(facts.market.lastPrice)}, ${formatDistanceStrict(priceAgeMs, 0)} old`}
          aside={<Time value={priceAt} />}
        >
          <PriceChart trade={trade} />
        </Section>
        <ImpactTable impact={trade.impact} risk={facts.risk.level} />
      </div>
    </div>
  );
}
