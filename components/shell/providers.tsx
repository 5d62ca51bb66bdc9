"use client";

import { ThemeProvider } from "next-themes";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { ApiProvider } from "@/components/trpc/client";
import { Toaster } from "@/components/ui/toaster";

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange nonce={nonce}>
      <NuqsAdapter>
        <ApiProvider>
          <Tooltip.Provider delayDuration={250}>{children}</Tooltip.Provider>
        </ApiProvider>
      </NuqsAdapter>
      <Toaster />
    </ThemeProvider>
  );
}
