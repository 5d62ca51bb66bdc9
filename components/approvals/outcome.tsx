import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatDate, formatMoney, formatNumber } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { RequestCard, TradeCard } from "@/server/api/approvals/card";
import type { Answer } from "@/server/api/approvals/rows";

const ORDER_STATES: Record<string, string> = {
  waiting: "The order is on its way through the last checks",
  stored: "The order is being sent",
  working: "The order is working at the broker",
  unknown: "The broker has not said what became of the order",
  stopped: "The order was stopped before it was sent",
  lost: "The order never reached the broker",
  cancelled: "The order was cancelled",
  expired: "The order expired",
  rejected: "The broker rejected the order",
};

function Step({ children }: { children: ReactNode }): ReactNode {
  return <li className="break-words">{children}</li>;
}

function Answered({ answer, topic }: { answer: Answer; topic: RequestCard["topic"] }): ReactNode {
  const { person, choice, amount, reason, at, selfApproved } = answer;
  const deed = topic === "question" ? `answered "${choice}"` : choice === "approve" ? "approved" : "rejected";
  return (
    <Step>
      {person ? <span className="font-medium">{person.name}</span> : <Badge icon={Bot}>Stand-in, not a person</Badge>}{" "}
      {deed}
      {amount && ` ${formatNumber(amount)} ${amount === "1" ? "share" : "shares"}`}{" "}
      <span className="text-muted">
        on <Time value={at} />
      </span>
      {reason && `: ${reason}`}{" "}
      {selfApproved && (
        <Badge tone="warning" className="ml-1.5">
          Self-approved
        </Badge>
      )}
    </Step>
  );
}

function OrderSteps({ progress, fills }: TradeCard): ReactNode {
  const state = ORDER_STATES[progress.state];
  // Where the broker gives no reason, the record repeats the state.
  const reason = progress.reason?.endsWith(`was ${progress.state}`) ? null : progress.reason;
  return (
    <>
      {fills.map(({ seq, quantity, price, fee, filledOn }) => (
        <Step key={seq}>
          <span className="font-medium">
            Filled {formatNumber(quantity)} at {formatMoney(price)}
          </span>{" "}
          <span className="text-muted">
            on {formatDate(filledOn)}, with a fee of {formatMoney(fee)}
          </span>
        </Step>
      ))}
      {state && <Step>{reason ? `${state}: ${reason}` : `${state}.`}</Step>}
    </>
  );
}

/** Who answered, how the request ended, and the order from there to its fill. */
export function Outcome({ card }: { card: RequestCard }): ReactNode {
  const { answers, state, note, topic, trade, answerable } = card;
  if (state === "open" && answerable && answers.length === 0) return null;
  return (
    <ol aria-label="What happened" aria-live="polite" className="grid min-w-0 flex-1 basis-64 gap-0.5">
      {answers.map((answer) => (
        <Answered key={answer.person?.id ?? ""} answer={answer} topic={topic} />
      ))}
      {(state === "expired" || state === "voided") && <Step>Nothing was sent. {note}</Step>}
      {state === "open" && !answerable && <Step>Its desk takes no answers.</Step>}
      {state === "approved" && trade && <OrderSteps {...trade} />}
    </ol>
  );
}
