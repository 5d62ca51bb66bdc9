"use client";

import { Ban } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { ActDialog } from "@/components/ui/dialog-form";
import { Field, Textarea } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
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
  const { decisions } = useTRPCClient();

  async function quarantine(values: FormData): Promise<void> {
    const { voided, retracted } = await decisions.quarantine.mutate({ id, reason: textOf(values, "reason") });
    toast.success(
      `Quarantined: ${formatCount(voided, "intent")} voided, ${formatCount(retracted, "lesson")} retracted.`,
    );
  }

  return (
    <ActDialog
      title={`Quarantine ${id}?`}
      description={`This voids ${formatCount(intents, "waiting intent")} and retracts ${formatCount(lessons, "lesson")}, and cannot be undone. Fills stand, and an order already at the broker is not cancelled.`}
      trigger={
        <Button>
          <Ban /> Quarantine as a bad input
        </Button>
      }
      action="Quarantine"
      danger
      act={quarantine}
    >
      <Field label="What is wrong with it?" hint="It is recorded in the audit log, under your name.">
        <Textarea name="reason" required maxLength={2_000} />
      </Field>
    </ActDialog>
  );
}
