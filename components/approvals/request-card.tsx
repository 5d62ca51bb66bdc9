"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { PetitionBody } from "@/components/agents/petition-body";
import { DecisionLink } from "@/components/decisions/decision-link";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatLabel, formatMoney } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { RequestCard as CardData } from "@/server/api/approvals/card";
import { parseId } from "@/server/mesh/ids";
import { AnswerButtons } from "./answer-buttons";
import { Outcome } from "./outcome";
import { PlainBody } from "./plain-body";
import { ShortcutButton } from "./shortcut-button";
import { skewOf, TimeLeft } from "./time-left";
import { TradeBody } from "./trade-body";
import { STATE_TONES } from "./wording";

function Figure({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="@lg:text-right">
      <dt className="text-faint text-xs">{label}</dt>
      <dd className="font-semibold text-base tabular-nums">{children}</dd>
    </div>
  );
}

function Heading({ card, skewMs }: { card: CardData; skewMs: number }): ReactNode {
  const { title, trade, agent, desk, decision, state, expiresAt } = card;
  return (
    <header className="flex flex-wrap items-center gap-x-6 gap-y-2 border-b px-4 py-2.5">
      <div className="min-w-0 flex-1 basis-72">
        <h2 className="break-words font-semibold text-base">
          {title}{" "}
          {trade && <span className="font-normal text-muted">at {formatMoney(trade.terms.limitPrice)} or better</span>}
        </h2>
        <p className="flex flex-wrap items-center gap-x-2 text-muted text-xs leading-5">
          <span>
            From {agent} on {desk}
          </span>
          {decision && <DecisionLink id={decision}>Decision graph</DecisionLink>}
          <SimulatedBadge desk={desk} />
        </p>
      </div>
      <dl className="flex gap-6">
        {trade && (
          <Figure label={trade.terms.side === "buy" ? "Worst-case cost" : "Worst-case proceeds"}>
            {formatMoney(trade.worstCaseCost.replace("-", ""))}
          </Figure>
        )}
        {state !== "open" && (
          <Figure label="State">
            <Badge tone={STATE_TONES[state]}>{formatLabel(state)}</Badge>
          </Figure>
        )}
        {state === "open" && expiresAt !== null && (
          <Figure label="Time left">
            <TimeLeft until={expiresAt} skewMs={skewMs} />
          </Figure>
        )}
      </dl>
    </header>
  );
}

function Body({ card }: { card: CardData }): ReactNode {
  if (card.trade) return <TradeBody trade={card.trade} />;
  if (card.petition) return <PetitionBody desk={card.desk} agent={card.agent} petition={card.petition} />;
  return <PlainBody card={card} />;
}

interface RequestCardProps {
  id: string;
  /** Shown above the figures. */
  note?: ReactNode;
  onNext?: () => void;
}

/** Give it its id as `key`. It stays in place once answered, so that a second click cannot land on another request. */
export function RequestCard({ id, note, onNext }: RequestCardProps): ReactNode {
  const { approvals } = useTRPC();
  const cache = useQueryClient();
  const query = useQuery(approvals.card.queryOptions({ id }, liveOn(parseId(id)?.desk)));
  // The buttons stay busy until the card shows the answer.
  const sending = useMutation(
    approvals.answer.mutationOptions({ onSettled: () => cache.invalidateQueries(approvals.card.queryFilter({ id })) }),
  );
  return (
    <Card aria-label="Request" className="@container">
      <Loaded query={query}>
        {(card) => (
          <>
            <Heading card={card} skewMs={skewOf(query)} />
            {note}
            <div className="px-4 py-3">
              <Body card={card} />
            </div>
            <footer className="sticky bottom-0 flex flex-wrap items-center gap-x-4 gap-y-2 rounded-b-lg border-t bg-surface px-4 py-2.5">
              {sending.error && (
                <Notice tone="negative" className="w-full py-1.5">
                  {sending.error.message}
                </Notice>
              )}
              <Outcome card={card} />
              {card.state === "open" && card.answerable ? (
                <AnswerButtons card={card} sending={sending} />
              ) : (
                onNext && (
                  <ShortcutButton keys="N" className="ml-auto" onClick={onNext}>
                    Next request
                  </ShortcutButton>
                )
              )}
            </footer>
          </>
        )}
      </Loaded>
    </Card>
  );
}
