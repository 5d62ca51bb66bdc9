"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { enter } from "./enter";
import { NewPasswordField } from "./new-password-field";

export function JoinForm({ token, email }: { token: string; email: string }): ReactNode {
  const redeem = useMutation(
    useTRPC().account.redeemLink.mutationOptions({ onSuccess: (_result, { password }) => enter(email, password, "/") }),
  );
  return (
    <Form onSubmit={(values) => redeem.mutate({ token, password: textOf(values, "password") })} error={redeem.error}>
      <Field label="Email">
        <Input value={email} autoComplete="username" readOnly className="bg-subtle text-muted" />
      </Field>
      <NewPasswordField label="Password" />
      <Button type="submit" variant="primary" pending={redeem.isPending || redeem.isSuccess}>
        Set password and sign in
      </Button>
    </Form>
  );
}
