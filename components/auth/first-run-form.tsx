"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { enter } from "./enter";
import { NewPasswordField } from "./new-password-field";

export function FirstRunForm({ token }: { token: string }): ReactNode {
  const create = useMutation(
    useTRPC().account.createFirst.mutationOptions({
      onSuccess: ({ email }, { password }) => enter(email, password, "/"),
    }),
  );
  function submit(values: FormData): void {
    const [name, email, password] = [textOf(values, "name"), textOf(values, "email"), textOf(values, "password")];
    create.mutate({ token, name, email, password });
  }
  return (
    <Form onSubmit={submit} error={create.error}>
      <Field label="Name">
        <Input name="name" autoComplete="name" required autoFocus />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField label="Password" />
      <Button type="submit" variant="primary" pending={create.isPending || create.isSuccess}>
        Create account
      </Button>
    </Form>
  );
}
