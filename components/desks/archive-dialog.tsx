"use client";

import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { ActDialog } from "@/components/ui/dialog-form";

export function ArchiveDialog({ desk }: { desk: string }): ReactNode {
  const { manageDesks } = useTRPCClient();
  return (
    <ActDialog
      title={`Archive ${desk}?`}
      description="It stops for good, with its positions as they stand. Its decisions and its audit log stay, and so does its name."
      trigger={
        <Button>
          <Archive /> Archive
        </Button>
      }
      action="Archive for good"
      danger
      act={() => manageDesks.archive.mutate({ desk }).then(() => toast.success(`${desk} is archived.`))}
    />
  );
}
