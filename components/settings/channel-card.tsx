"use client";

import { useMutation } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { toastError } from "@/components/ui/toaster";
import type { Channel, ChannelHealth } from "@/server/observability/notices/channels";

interface ChannelCardProps {
  channel: Channel;
  description: string;
  /** Both are left out while the channel is off. */
  health?: ChannelHealth;
  destination?: string;
  form(onSaved: () => void): ReactNode;
}

function Health({ lastTriedAt, lastError, waiting }: ChannelHealth): ReactNode {
  if (!lastTriedAt) return <Notice>Nothing has been sent yet. Send a test.</Notice>;
  return (
    <Notice tone={lastError ? "negative" : "positive"}>
      {lastError ? "Failed" : "Last delivered"} <Time value={lastTriedAt} />. {lastError}{" "}
      {waiting > 0 && `Waiting to go out: ${waiting}.`}
    </Notice>
  );
}

export function ChannelCard({ channel, description, health, destination, form }: ChannelCardProps): ReactNode {
  const { notices } = useTRPC();
  const [editing, setEditing] = useState(false);
  const test = useMutation(
    notices.sendTest.mutationOptions({ onSuccess: () => toast.success("The test was delivered"), onError: toastError }),
  );
  const remove = useMutation(notices.remove.mutationOptions({ onError: toastError }));
  const title = formatLabel(channel);
  return (
    <Card aria-label={title}>
      <CardHeader title={title} description={description}>
        {health && (
          <>
            <Button variant="ghost" pending={remove.isPending} onClick={() => remove.mutate({ channel })}>
              Turn off
            </Button>
            <Button pending={test.isPending} onClick={() => test.mutate({ channel })}>
              {!test.isPending && <Send />} Send a test
            </Button>
          </>
        )}
        <Dialog
          open={editing}
          onOpenChange={setEditing}
          title={title}
          description="Secrets are stored encrypted, and are never shown again."
          trigger={<Button variant={health ? "secondary" : "primary"}>{health ? "Change" : "Set up"}</Button>}
        >
          {form(() => setEditing(false))}
        </Dialog>
      </CardHeader>
      <CardBody className="grid gap-3">
        <p className={health ? "wrap-anywhere" : "text-muted"}>{destination ?? "Off"}</p>
        {health && <Health {...health} />}
      </CardBody>
    </Card>
  );
}
