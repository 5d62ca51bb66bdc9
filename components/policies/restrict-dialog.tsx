import { useMutation } from "@tanstack/react-query";
import { Ban } from "lucide-react";
import { type ReactNode, useState } from "react";
import { HaltReport } from "@/components/halts/halt-report";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field, Input, Textarea } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";

function RestrictForm(): ReactNode {
  const restrict = useMutation(useTRPC().policies.restrict.mutationOptions());
  const [symbol, setSymbol] = useState("");
  if (restrict.data) {
    return (
      <div className="grid gap-4">
        <Notice tone="positive">{symbol.trim().toUpperCase()} is restricted on every desk.</Notice>
        <HaltReport control={restrict.data.id} />
      </div>
    );
  }
  return (
    <DialogForm
      action="Restrict now"
      danger
      pending={restrict.isPending}
      error={restrict.error}
      onSubmit={(values) => restrict.mutate({ symbol, reason: textOf(values, "reason") })}
    >
      <Field label="Symbol">
        <Input required autoComplete="off" value={symbol} onChange={({ target }) => setSymbol(target.value)} />
      </Field>
      <Field label="Reason" hint="Optional. It goes into the audit log.">
        <Textarea name="reason" />
      </Field>
    </DialogForm>
  );
}

export function RestrictDialog(): ReactNode {
  if (!useCan("restrict")) return null;
  return (
    <Dialog
      title="Restrict a symbol"
      description="It takes effect at once on every desk: waiting orders are voided and working ones cancelled. Lifting it takes two people."
      trigger={
        <Button>
          <Ban /> Restrict a symbol
        </Button>
      }
    >
      <RestrictForm />
    </Dialog>
  );
}
