"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "./button";
import { Input } from "./field";

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.success("Copied.");
  } catch {
    toast.error("The browser keeps its clipboard from this page. Select the text and copy it.");
  }
}

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div className="flex gap-2">
      <Input
        aria-label={label}
        value={value}
        readOnly
        onFocus={(event) => event.target.select()}
        className="font-mono text-xs"
      />
      <Button variant="primary" onClick={() => copyText(value)}>
        <Copy /> Copy
      </Button>
    </div>
  );
}
