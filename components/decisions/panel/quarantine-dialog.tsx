"use client";

import { useMutation } from "@tanstack/react-query";
import { Ban } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { formatCount } from "@/components/ui/format";

export function QuarantineDialog({
  id,
  intents,
  lessons,
}: {
  id: string;
  intents: number;
  lessons: number;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const quarantine = useMutation(
    useTRPC().decisions.quarantine.mutationOptions({
      onSuccess({ voided, retracted }) {
        setOpen(false);
        toast.success(
          `Quarantined: ${formatCount(voided, "intent")} voided, ${formatCount(retracted, "lesson")} retracted.`,
        );
      },
    }),
  );
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title={`Quarantine ${id}?`}
      description={`This voids ${formatCount(intents, "waiting intent")} and retracts ${formatCount(lessons, "lesson")}, and cannot be undone. Fills stand, and an order already at the broker is not cancelled.`}
      trigger={
        <Button>
          <Ban /> Quarantine as a bad input
        </Button>
      }
    >
      <Form error={quarantine.error} onSubmit={(values) => quarantine.mutate({ id, reason: textOf(values, "reason") })}>
        <Field label="What is wrong with it?" hint="It is recorded in the audit log, under your name.">
          <Textarea name="reason" required maxLength={2_000} />
        </Field>
        <DialogActions>
          <Button type="submit" variant="danger" pending={quarantine.isPending}>
            Quarantine
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
