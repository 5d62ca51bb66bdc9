"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { logLabel } from "./log-name";

export function EntryDialog({ log, index, onClose }: { log: string; index: number; onClose: () => void }): ReactNode {
  const inclusion = useQuery(useTRPC().audit.inclusion.queryOptions({ log, index }, { retry: false }));
  return (
    <Dialog
      open
      onOpenChange={onClose}
      className="max-w-2xl"
      title={`Entry ${formatNumber(index)} of ${logLabel(log)}`}
      description="The entry as it was hashed, and the path from its hash to the signed root."
    >
      <Loaded query={inclusion}>
        {({ entry, leaf, proof, checkpoint }) => (
          <div className="grid gap-3">
            <Notice tone="positive">It is in the signed checkpoint of {formatNumber(checkpoint.size)} entries.</Notice>
            <CodeBlock label="Entry">{entry}</CodeBlock>
            <CodeBlock label="Leaf hash">{leaf}</CodeBlock>
            <CodeBlock label="Inclusion proof, from the leaf upward">
              {proof.join("\n") || "Empty: the leaf is the root."}
            </CodeBlock>
            <CodeBlock label="Checkpoint">{checkpoint.note}</CodeBlock>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
