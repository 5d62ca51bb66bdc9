"use client";

import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Form } from "./form";

interface SubmitProps {
  /** The label of the button that submits. */
  action: string;
  /** It stops or takes something away. */
  danger?: boolean;
  disabled?: boolean;
  children?: ReactNode;
}

interface DialogFormProps extends SubmitProps, Pick<ComponentProps<typeof Form>, "onSubmit" | "error"> {
  pending: boolean;
}

/** A dialog's fields, above Cancel and the button that submits them. */
export function DialogForm({ action, danger, disabled, pending, children, ...form }: DialogFormProps): ReactNode {
  return (
    <Form {...form}>
      {children}
      <DialogActions>
        <Button type="submit" variant={danger ? "danger" : "primary"} pending={pending} disabled={disabled}>
          {action}
        </Button>
      </DialogActions>
    </Form>
  );
}

interface ActProps extends SubmitProps {
  act(values: FormData): Promise<unknown>;
}

/** Mounted anew with each opening, so that no earlier error is left. What was typed may be a secret, so it is not cached. */
function ActForm({ act, onDone, ...form }: ActProps & { onDone(): void }): ReactNode {
  const { mutate, error, isPending } = useMutation({ mutationFn: act, onSuccess: onDone, gcTime: 0 });
  return <DialogForm {...form} onSubmit={mutate} error={error} pending={isPending} />;
}

type ActDialogProps = ActProps &
  Pick<ComponentProps<typeof Dialog>, "title" | "description" | "trigger"> & { onClose?(): void };

/** Asks for one act, shows why it was refused, and closes once it is done. With no `trigger` it opens at once. */
export function ActDialog({ title, description, trigger, onClose, ...form }: ActDialogProps): ReactNode {
  const [open, setOpen] = useState(!trigger);

  function show(isOpen: boolean): void {
    setOpen(isOpen);
    if (!isOpen) onClose?.();
  }

  return (
    <Dialog title={title} description={description} trigger={trigger} open={open} onOpenChange={show}>
      <ActForm {...form} onDone={() => show(false)} />
    </Dialog>
  );
}
