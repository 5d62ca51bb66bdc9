"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC, useTRPCClient } from "@/components/trpc/client";
import { Dialog } from "@/components/ui/dialog";
import { ActDialog, DialogForm } from "@/components/ui/dialog-form";
import { Checkbox, Field, Textarea } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { Subject } from "@/server/auth/erasure/subjects";
import { logLabel } from "./log-name";

interface SubjectDialogProps {
  subject: Subject;
  onClose: () => void;
}

function Points({ title, points }: { title: string; points: string[] }): ReactNode {
  return (
    <div className="min-w-0 rounded-md border p-3">
      <h3 className="font-medium">{title}</h3>
      <ul className="mt-1 grid list-disc gap-1 pl-4 text-muted [overflow-wrap:anywhere]">
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </div>
  );
}

export function EraseDialog({ subject: { id: person, name, email, erasure }, onClose }: SubjectDialogProps): ReactNode {
  const trpc = useTRPC();
  const preview = useQuery(trpc.erasure.preview.queryOptions({ person }));
  const request = useMutation(trpc.erasure.request.mutationOptions({ onSuccess: onClose }));
  const countersign = useMutation(trpc.erasure.countersign.mutationOptions({ onSuccess: onClose }));
  const act = erasure ? countersign : request;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      className="max-w-2xl"
      title={`Erase ${name}?`}
      description="Their key is destroyed. Nobody can undo this."
    >
      <Loaded query={preview}>
        {({ obstacle, selfApproval, answers, comments, entries }) => {
          const isFinal = erasure !== null || selfApproval;
          const stays = [
            `Their id, in these logs' entries: ${entries.map(({ log, count }) => `${formatNumber(count)} in ${logLabel(log)}`).join(", ")}`,
            `What they did and when, such as their answers to requests (${formatNumber(answers)})`,
            "Every hash, proof and checkpoint",
            "What others wrote about them, files already exported, and backups of the key store",
          ];
          const goes = [
            `Their name, ${name}`,
            `Their address, ${email}`,
            `Every reason they wrote, such as comments on requests (${formatNumber(comments)})`,
            "The copies of all this in the drain and in backups of the database",
          ];
          return (
            <DialogForm
              action={erasure ? "Countersign and erase" : selfApproval ? "Erase" : "Ask a second person"}
              danger={isFinal}
              disabled={obstacle !== null}
              pending={act.isPending}
              error={act.error}
              onSubmit={() => act.mutate({ person })}
            >
              <div className="grid gap-3 sm:grid-cols-2">
                <Points title="What goes" points={goes} />
                <Points title="What stays" points={stays} />
              </div>
              {obstacle && <Notice tone="warning">{obstacle}</Notice>}
              {!obstacle && isFinal && (
                <Checkbox
                  required
                  label="I understand that this is permanent"
                  hint={!erasure && "You are the only approver, so it is stamped self-approved."}
                />
              )}
            </DialogForm>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

export function HoldDialog({ subject: { id: person, name }, onClose }: SubjectDialogProps): ReactNode {
  const { erasure } = useTRPCClient();
  return (
    <ActDialog
      title={`Legal hold on ${name}`}
      description="Nobody can erase them until it is lifted."
      action="Place hold"
      act={(values) => erasure.hold.mutate({ person, reason: textOf(values, "reason") })}
      onClose={onClose}
    >
      <Field label="What it is for">
        <Textarea name="reason" required maxLength={1_000} />
      </Field>
    </ActDialog>
  );
}
