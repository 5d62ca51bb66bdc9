import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { Badge, StateBadge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { formatShare } from "@/components/ui/format";
import { POLL_LABELS } from "@/server/agents/arena/terms";
import { resultLabel } from "@/server/observability/graph/labels";
import type { ArenaRun, InstrumentVote } from "@/server/orchestrator/arena/runs";
import { formatLabel, formatMoney } from "@/server/platform/figures";

export function PollBadge({ poll: { result, winner } }: { poll: InstrumentVote }): ReactNode {
  if (winner) return <Badge tone={winner === "hold" ? "neutral" : "info"}>{formatLabel(winner)}</Badge>;
  return <Badge tone={result === "DEADLOCKED" ? "warning" : "neutral"}>{POLL_LABELS[result]}</Badge>;
}

function Outcome({ vote: { motion, ending } }: { vote: InstrumentVote }): ReactNode {
  if (!ending) return <span className="text-muted">No order</span>;

  const orders = motion?.sides.map(
    ({ side, quantity, notional }) => `${formatLabel(side)} ${quantity} for ${formatMoney(notional)}`,
  );
  return (
    <span className="flex flex-wrap items-center gap-2">
      <span className="text-muted">
        {motion ? `${orders?.join(" or ")}, ${motion.level.toLowerCase()} risk` : ending.reason}
      </span>
      <StateBadge {...resultLabel(ending.result)} />
      <DecisionLink id={ending.decision} />
    </span>
  );
}

export function VotesCard({ run }: { run: ArenaRun }): ReactNode {
  return (
    <Card>
      <CardHeader
        title="Votes by instrument"
        description="A head count, in which Hold is a vote. A strategy with no view casts none."
      />
      <div className="divide-y">
        {run.votes.map((vote) => (
          <section key={vote.symbol} className="grid gap-2 px-4 py-3">
            <div className="flex flex-wrap items-center justify-between gap-2">
              <h3 className="flex items-center gap-2 font-semibold">
                {vote.symbol} <PollBadge poll={vote} />
              </h3>
              <Outcome vote={vote} />
            </div>
            {vote.ballots.map(({ voter, option, confidence, reason }) => (
              <p key={voter} className="grid grid-cols-[8rem_1fr] gap-x-3 sm:grid-cols-[8rem_6rem_1fr]">
                <span>{formatLabel(voter)}</span>
                <span className="font-medium">
                  {formatLabel(option)} <span className="font-normal text-faint">{formatShare(confidence)}</span>
                </span>
                <span className="col-span-2 text-muted sm:col-span-1">{reason}</span>
              </p>
            ))}
          </section>
        ))}
      </div>
    </Card>
  );
}
