import { useMutation } from "@tanstack/react-query";
import { Circle, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { usePerson } from "@/components/shell/person";
import { useTRPC, useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { ActDialog } from "@/components/ui/dialog-form";
import { Field, Textarea } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { toastError } from "@/components/ui/toaster";
import { failuresIn } from "./checked-file";
import { type Draft, isOpen, useWorkbench } from "./workbench";

function Step({ done, title, children }: { done: boolean; title: string; children?: ReactNode }): ReactNode {
  const Icon = done ? CircleCheck : Circle;
  return (
    <li className="flex gap-2">
      <Icon
        aria-label={done ? "Done" : "To do"}
        className={`mt-0.5 size-4 shrink-0 ${done ? "text-positive" : "text-faint"}`}
      />
      <div className="min-w-0 break-words">
        <p className="font-medium">{title}</p>
        <p className="text-muted">{children}</p>
      </div>
    </li>
  );
}

function NextAct({ draft }: { draft: Draft }): ReactNode {
  const { standing, checked, go } = useWorkbench();
  const api = useTRPC().policies;
  const seen = { draft: draft.id, hash: draft.hash };
  const isAuthor = usePerson().id === draft.author;
  const ask = useMutation(api.askForReview.mutationOptions());
  const update = useMutation(api.update.mutationOptions());
  const approve = useMutation(api.approve.mutationOptions({ onError: toastError }));
  const publish = useMutation(
    api.publish.mutationOptions({
      onError: toastError,
      onSuccess({ version }) {
        toast.success(`v${version} is in force on every open desk.`);
        go({ draft: null, tab: "versions" });
      },
    }),
  );

  if (draft.base !== standing.version) {
    return (
      <Form error={update.error} onSubmit={() => update.mutate(seen)}>
        <Notice tone="warning">v{standing.version} was published after this draft began, so the two conflict.</Notice>
        <Button type="submit" variant="primary" pending={update.isPending}>
          Bring it up to date
        </Button>
      </Form>
    );
  }
  if (failuresIn(checked) > 0) return <Button onClick={() => go({ tab: null })}>See the failing examples</Button>;
  if (draft.state === "editing") {
    if (!isAuthor) return <Notice>{draft.authorName} has not sent it for review yet.</Notice>;
    return (
      <Form error={ask.error} onSubmit={(values) => ask.mutate({ ...seen, reason: textOf(values, "reason") })}>
        <Field label="Why should the rules change?">
          <Textarea name="reason" required maxLength={1_000} />
        </Field>
        <Button type="submit" variant="primary" pending={ask.isPending}>
          Send for review
        </Button>
      </Form>
    );
  }
  const isBusy = approve.isPending || publish.isPending;
  const maySign = !isAuthor || standing.selfApproval;
  if (draft.state === "approved" && !maySign && draft.approver !== draft.author) {
    return (
      <Button variant="primary" pending={isBusy} onClick={() => publish.mutate(seen)}>
        Publish
      </Button>
    );
  }
  if (!maySign)
    return <Notice>It waits for another person with the compliance role. Send them this page's address.</Notice>;
  return (
    <div className="grid gap-2">
      {isAuthor && (
        <Notice tone="warning">You are the only approver here, so this will be stamped self-approved.</Notice>
      )}
      <Button
        variant="primary"
        pending={isBusy}
        onClick={() => approve.mutate(seen, { onSuccess: () => publish.mutate(seen) })}
      >
        Approve and publish
      </Button>
      {draft.state === "in-review" && (
        <Button disabled={isBusy} onClick={() => approve.mutate(seen)}>
          Approve only
        </Button>
      )}
    </div>
  );
}

function Discard({ draft }: { draft: Draft }): ReactNode {
  const { go } = useWorkbench();
  const { policies } = useTRPCClient();
  return (
    <ActDialog
      title={`Discard draft ${draft.id}?`}
      description="It can no longer be published. The rules in force stay as they are."
      trigger={<Button variant="ghost">Discard the draft</Button>}
      action="Discard"
      danger
      act={() =>
        policies.discard.mutate({ draft: draft.id, hash: draft.hash }).then(() => go({ draft: null, tab: null }))
      }
    />
  );
}

export function SignCard({ draft }: { draft: Draft }): ReactNode {
  const { checked, canEdit } = useWorkbench();
  const failures = failuresIn(checked);
  const examples = checked.flatMap(({ results }) => results).length;
  return (
    <Card aria-label="Signatures" className="lg:sticky lg:top-16">
      <CardHeader
        title="Two people sign"
        description={
          <>
            Both sign this exact content,{" "}
            <span className="font-mono" title={draft.hash}>
              {draft.hash.slice(0, 8)}
            </span>
            . An edit voids that.
          </>
        }
      />
      <CardBody className="grid gap-4">
        <ol className="grid gap-3">
          <Step done={failures === 0} title="Examples pass">
            {examples - failures} of {formatCount(examples, "example")}
          </Step>
          <Step done={draft.state !== "editing" && draft.note !== null} title="Sent for review">
            {draft.note && `${draft.authorName}: ${draft.note}`}
          </Step>
          <Step done={draft.approver !== null} title="Approved by a second person">
            {draft.approverName}
          </Step>
          <Step done={draft.state === "published"} title={`Published as v${draft.base + 1}`} />
        </ol>
        {canEdit && isOpen(draft) && (
          <div className="grid gap-2">
            <NextAct draft={draft} />
            <Discard draft={draft} />
          </div>
        )}
      </CardBody>
    </Card>
  );
}
