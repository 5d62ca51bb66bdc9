"use client";

import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { EmptyState, Loaded } from "@/components/ui/states";
import { refusal } from "@/server/auth/roles";
import { ChannelCard } from "./channel-card";
import { EmailForm, WebhookForm } from "./channel-forms";

export function NoticesTab(): ReactNode {
  const enabled = useCan("notices.manage");
  const channels = useQuery(useTRPC().notices.channels.queryOptions(undefined, { enabled, refetchInterval: 10_000 }));
  if (!enabled)
    return <EmptyState icon={Lock} title="Notices are an admin's to set up" description={refusal("notices.manage")} />;
  return (
    <Loaded query={channels}>
      {({ webhook, email }) => (
        <div className="grid gap-4">
          <p className="text-muted">
            A notice goes out when a request waits for people and when trading is halted. It names the order, and never
            a person.
          </p>
          <ChannelCard
            channel="webhook"
            description="A signed POST that Slack's incoming webhooks, and those like them, can read."
            health={webhook}
            destination={webhook && `Posts to ${webhook.host}`}
            form={(onSaved) => <WebhookForm onSaved={onSaved} />}
          />
          <ChannelCard
            channel="email"
            description="Plain text, through your own mail server."
            health={email}
            destination={email && `Writes to ${email.to.join(", ")} through ${email.host}`}
            form={(onSaved) => <EmailForm stored={email} onSaved={onSaved} />}
          />
        </div>
      )}
    </Loaded>
  );
}
