"use client";

import { useMutation } from "@tanstack/react-query";
import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { enter, signInProblem } from "./enter";

interface SignInFormProps {
  returnTo: string;
  /** The identity provider's name, where one is set up. */
  provider?: string;
  /** Why an earlier attempt, which left the page, came back. */
  problem?: string;
}

export function SignInForm({ returnTo, provider, problem }: SignInFormProps): ReactNode {
  const submit = useMutation({
    mutationFn: (values: FormData) => enter(textOf(values, "email"), textOf(values, "password"), returnTo),
  });
  const error = submit.isIdle && problem ? { message: signInProblem(problem) } : submit.error;
  return (
    <Form onSubmit={submit.mutate} error={error}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      <Button type="submit" variant="primary" pending={submit.isPending || submit.isSuccess}>
        Sign in
      </Button>
      {provider && <Button onClick={() => signIn("oidc", { redirectTo: returnTo })}>Continue with {provider}</Button>}
    </Form>
  );
}
