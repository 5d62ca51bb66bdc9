"use client";

import type { ReactNode } from "react";
import { cn } from "./cn";
import { Notice } from "./notice";

interface FormProps {
  onSubmit: (values: FormData) => void;
  /** Why the last submission failed, such as a mutation's `error`. */
  error?: { message: string } | null;
  className?: string;
  children: ReactNode;
}

/** Keeps what was typed when a submission fails, which a React form action does not. */
export function Form({ onSubmit, error, className, children }: FormProps): ReactNode {
  return (
    <form
      // Submitted before the scripts have loaded, a GET would put a password in the address bar.
      method="post"
      className={cn("grid gap-4", className)}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {error && <Notice tone="negative">{error.message}</Notice>}
      {children}
    </form>
  );
}

export function textOf(values: FormData, name: string): string {
  return String(values.get(name) ?? "");
}
