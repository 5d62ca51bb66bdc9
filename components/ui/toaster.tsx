"use client";

import type { CSSProperties, ReactNode } from "react";
import { Toaster as Sonner, toast } from "sonner";

const LOOK = {
  fontFamily: "inherit",
  "--normal-bg": "var(--color-raised)",
  "--normal-border": "var(--color-line-strong)",
  "--normal-text": "var(--color-ink)",
} as CSSProperties;

/** For a mutation's `onError`, where there is no form to show it in. */
export function toastError(error: { message: string }): void {
  toast.error(error.message);
}

/** Shows what is passed to sonner's `toast`. */
export function Toaster(): ReactNode {
  return (
    <Sonner
      style={LOOK}
      toastOptions={{
        classNames: { description: "text-muted!", success: "[&_svg]:text-positive", error: "[&_svg]:text-negative" },
      }}
    />
  );
}
