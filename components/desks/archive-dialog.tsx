"use client";

import { useMutation } from "@tanstack/react-query";
import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";

export function ArchiveDialog({ desk }: { desk: string }): ReactNode {
  const archive = useMutation(
    useTRPC().manageDesks.archive.mutationOptions({ onSuccess: () => toast.success(`${desk} is archived.`) }),
  );
  return (
    <Dialog
      title={`Archive ${desk}?`}
      description="It stops for good, with its positions as they stand. Its decisions and its audit log stay, and so does its name."
      trigger={
        <Button onClick={archive.reset}>
          <Archive /> Archive
        </Button>
      }
    >
      <Form error={archive.error} onSubmit={() => archive.mutate({ desk })}>
        <DialogActions>
          <Button type="submit" variant="danger" pending={archive.isPending || archive.isSuccess}>
            Archive for good
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
