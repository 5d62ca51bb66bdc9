"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field, Input } from "@/components/ui/field";
import { TemplateField } from "./desk-fields";

interface CreateDeskFormProps {
  create(values: FormData): Promise<{ desk: string }>;
  children: ReactNode;
}

/** Asks for a name and a template before its other fields, and stays busy until the new desk's page is open. */
export function CreateDeskForm({ create, children }: CreateDeskFormProps): ReactNode {
  const router = useRouter();
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: create,
    onSuccess: ({ desk }) => router.push(`/desks/${desk}`),
  });
  return (
    <DialogForm action="Create desk" pending={isPending || isSuccess} onSubmit={mutate} error={error}>
      <Field label="Name" hint="Letters, digits, - and _">
        <Input name="name" autoComplete="off" maxLength={48} required />
      </Field>
      <TemplateField />
      {children}
    </DialogForm>
  );
}
