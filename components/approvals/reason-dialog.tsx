"use client";

import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field, Input } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";

interface ReasonDialogProps {
  title: string;
  description: string;
  /** The label of the button that sends it. */
  action: string;
  /** Asks for a quantity below this one too, and then approves. */
  reduceBelow?: string;
  sending: { isPending: boolean; error: { message: string } | null };
  disabled?: boolean;
  onSubmit(answer: { reason: string; quantity?: string }): void;
  onClose(): void;
}

export function ReasonDialog({
  title,
  description,
  action,
  reduceBelow,
  sending,
  disabled,
  onSubmit,
  onClose,
}: ReasonDialogProps): ReactNode {
  return (
    <Dialog open onOpenChange={onClose} title={title} description={description}>
      <DialogForm
        action={action}
        danger={!reduceBelow}
        disabled={disabled}
        pending={sending.isPending}
        error={sending.error}
        onSubmit={(values) =>
          onSubmit({
            reason: textOf(values, "reason"),
            quantity: reduceBelow && String(Number(textOf(values, "quantity"))),
          })
        }
      >
        {reduceBelow && (
          <Field label="Shares" hint={`Fewer than the ${reduceBelow} asked for.`}>
            <Input
              name="quantity"
              type="number"
              inputMode="numeric"
              min={1}
              max={Math.ceil(Number(reduceBelow)) - 1}
              required
            />
          </Field>
        )}
        <Field label="Reason">
          <Input
            name="reason"
            autoComplete="off"
            maxLength={1000}
            required={!reduceBelow}
            placeholder={reduceBelow && "Optional"}
          />
        </Field>
      </DialogForm>
    </Dialog>
  );
}
