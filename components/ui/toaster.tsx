"use client";

import type { CSSProperties, ReactNode } from "react";
import { Toaster as Sonner } from "sonner";

const LOOK = {
  fontFamily: "inherit",
  "--normal-bg": "var(--color-raised)",
  "--normal-border": "var(--color-line-strong)",
  "--normal-text": "var(--color-ink)",
} as CSSProperties;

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
