"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useLive } from "@/components/live/live";
import { useCan, usePerson } from "@/components/shell/person";
import type { AnswerInput } from "@/server/api/approvals/answer";
import type { RequestCard } from "@/server/api/approvals/card";
import { refusal } from "@/server/auth/roles";
import { ReasonDialog } from "./reason-dialog";
import { ShortcutButton } from "./shortcut-button";

type Sending = UseMutationResult<unknown, { message: string }, AnswerInput>;

const TOUCH = "max-md:h-11 max-md:flex-1";

function hintFor({ answers, approvers, selfApproval }: RequestCard, isLive: boolean): string | null {
  if (!isLive) return "This page is not live, so its figures may be old and Approve is off.";
  if (approvers === 1) return null;
  return selfApproval
    ? `It needs ${approvers} approvers. As the only one, you stand for both, stamped self-approved.`
    : `${answers.length} of ${approvers} approvals`;
}

export function AnswerButtons({ card, sending }: { card: RequestCard; sending: Sending }): ReactNode {
  const { id, hash, topic, title, trade, options, answers } = card;
  const { connected, down } = useLive();
  const me = usePerson().id;
  const [asking, setAsking] = useState<"reject" | "reduce" | null>(null);
  if (!useCan("approve")) return <p className="text-muted">{refusal("approve")}</p>;

  const send = (answer: Omit<AnswerInput, "id" | "hash">): void =>
    sending.mutate({ id, hash, ...answer }, { onSuccess: () => setAsking(null) });
  const busy = sending.isPending;
  if (topic === "question") {
    return (
      <div className="ml-auto flex flex-wrap justify-end gap-2">
        {options.map((choice, index) => (
          <ShortcutButton
            key={choice}
            keys={String(index + 1)}
            disabled={busy}
            className="h-auto min-h-8 shrink whitespace-normal max-md:min-h-11"
            onClick={() => send({ choice })}
          >
            {choice}
          </ShortcutButton>
        ))}
      </div>
    );
  }

  const cannotApprove = busy || !connected || answers.some(({ person }) => person?.id === me);
  const [yes, no] = topic === "saga" ? ["Accept", "Roll back"] : ["Approve", "Reject"];
  const hint = hintFor(card, !down);
  return (
    <>
      {hint && <p className="flex-1 basis-24 text-muted text-xs">{hint}</p>}
      <div className="ml-auto flex gap-2 max-md:w-full">
        <ShortcutButton keys="R" disabled={busy} className={TOUCH} onClick={() => setAsking("reject")}>
          {no}
        </ShortcutButton>
        {trade && Number(trade.terms.quantity) > 1 && (
          <ShortcutButton keys="E" disabled={cannotApprove} className={TOUCH} onClick={() => setAsking("reduce")}>
            Reduce
          </ShortcutButton>
        )}
        <ShortcutButton
          keys="Shift+A"
          variant="primary"
          disabled={cannotApprove}
          className={TOUCH}
          onClick={() => send({ choice: "approve" })}
        >
          {yes}
        </ShortcutButton>
      </div>
      {asking && (
        <ReasonDialog
          title={`${asking === "reject" ? no : "Reduce"}: ${title}`}
          description={
            asking === "reject"
              ? "Your reason goes into the record."
              : "This approves a smaller order at the same limit price."
          }
          action={asking === "reject" ? no : "Approve these shares"}
          reduceBelow={asking === "reduce" ? trade?.terms.quantity : undefined}
          sending={sending}
          disabled={asking === "reduce" && cannotApprove}
          onSubmit={(answer) => send({ ...answer, choice: asking === "reject" ? "reject" : "approve" })}
          onClose={() => setAsking(null)}
        />
      )}
    </>
  );
}
