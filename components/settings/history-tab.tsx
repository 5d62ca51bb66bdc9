"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Terminal } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { ShowOlder } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";

export function HistoryTab(): ReactNode {
  const history = useInfiniteQuery(
    useTRPC().people.history.infiniteQueryOptions({}, { getNextPageParam: (page) => page.next }),
  );
  return (
    <Card>
      <CardHeader title="Changes to access" description="Read from the install's audit log, newest first." />
      <Loaded query={history}>
        {({ pages }) => (
          <ol className="divide-y">
            {pages
              .flatMap((page) => page.changes)
              .map((change) => (
                <li key={change.index} className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2.5">
                  <span className="min-w-0 break-words">{change.text}</span>
                  {change.byHost && (
                    <Badge tone="info" icon={Terminal}>
                      Act of the host
                    </Badge>
                  )}
                  {change.selfApproved && <Badge tone="warning">Self-approved</Badge>}
                  <Time value={change.at} className="text-faint text-xs max-sm:w-full sm:ml-auto" />
                </li>
              ))}
          </ol>
        )}
      </Loaded>
      <ShowOlder query={history} />
    </Card>
  );
}
