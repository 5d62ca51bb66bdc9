"use client";

import { useMutation } from "@tanstack/react-query";
import { Download, Printer } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { fetchFile } from "@/components/ui/save-file";
import { toastError } from "@/components/ui/toaster";

/** A decision's file and its printable report, for those who may export. `id` is that of any event in it. */
export function DecisionDownloads({ id }: { id: string }): ReactNode {
  const path = encodeURIComponent(id.replace(/\/\d+$/, ""));
  const file = useMutation({ mutationFn: () => fetchFile(`/api/audit/decisions/${path}`), onError: toastError });
  if (!useCan("audit.export")) return null;
  return (
    <>
      <Button disabled={!id} pending={file.isPending} onClick={() => file.mutate()}>
        {!file.isPending && <Download />} Decision file
      </Button>
      <Button disabled={!id} onClick={() => window.open(`/audit/report/${path}`)}>
        <Printer /> Report
      </Button>
    </>
  );
}
