"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Notice } from "@/components/ui/notice";
import { toastError } from "@/components/ui/toaster";

/** The command line needs no second person, so each person is told what it did until they dismiss the notice. */
export function HostNotice(): ReactNode {
  const trpc = useTRPC();
  const [latest, ...earlier] = useQuery(trpc.people.hostActs.queryOptions()).data ?? [];
  const dismiss = useMutation(trpc.people.dismissHostActs.mutationOptions({ onError: toastError }));
  if (!latest) return null;
  return (
    <Notice
      action={
        <button
          type="button"
          onClick={() => dismiss.mutate({ through: latest.index })}
          className="font-medium hover:underline"
        >
          Dismiss
        </button>
      }
    >
      {latest.text} from the command line{earlier.length > 0 && ", after other changes to access"}.{" "}
      <Link href="/settings?tab=history" className="underline underline-offset-2">
        See the history
      </Link>
    </Notice>
  );
}
