"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field, Textarea } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import type { ControlInForce } from "@/server/api/halts/in-force";
import { refusal } from "@/server/auth/roles";

function sayResumed(): void {
  toast.success("Resumed");
}

export function AskToResume({ id, selfApproval }: { id: string; selfApproval: boolean }): ReactNode {
  const ask = useMutation(
    useTRPC().halts.askToResume.mutationOptions({ onSuccess: ({ resumed }) => resumed && sayResumed() }),
  );
  if (!useCan("resume")) return <p className="text-muted">{refusal("resume")}</p>;
  const hint = selfApproval
    ? "You are the only approver here, so you stand for both people. It is stamped self-approved."
    : "It stays in force until a second person countersigns.";
  return (
    <DialogForm
      action={selfApproval ? "Resume" : "Ask to resume"}
      pending={ask.isPending}
      error={ask.error}
      onSubmit={(values) => ask.mutate({ id, reason: textOf(values, "reason") })}
    >
      <Field label="Why is it safe to resume?" hint={hint}>
        <Textarea name="reason" required maxLength={1000} rows={2} />
      </Field>
    </DialogForm>
  );
}

export function CountersignResume({
  id,
  resume,
}: {
  id: string;
  resume: NonNullable<ControlInForce["resume"]>;
}): ReactNode {
  const { halts } = useTRPC();
  const sign = useMutation(halts.countersignResume.mutationOptions({ onSuccess: sayResumed }));
  const decline = useMutation(halts.declineResume.mutationOptions());
  const isMine = usePerson().id === resume.by.id;
  const [mayResume, mayHalt] = [useCan("resume"), useCan("halt")];
  return (
    <Form error={sign.error ?? decline.error} onSubmit={() => sign.mutate({ id })}>
      <div>
        <p className="font-medium">
          {isMine ? "You asked to resume. A second person must countersign." : `${resume.by.name} asks to resume.`}
        </p>
        <blockquote className="mt-1 break-words border-l-2 pl-3 text-muted">{resume.reason}</blockquote>
      </div>
      <div className="flex flex-wrap justify-end gap-2">
        {mayHalt && (
          <Button pending={decline.isPending} onClick={() => decline.mutate({ id })}>
            {isMine ? "Withdraw" : "Decline"}
          </Button>
        )}
        {mayResume && !isMine && (
          <Button type="submit" variant="primary" pending={sign.isPending}>
            Countersign and resume
          </Button>
        )}
      </div>
    </Form>
  );
}
