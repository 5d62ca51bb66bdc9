import { TZDate } from "@date-fns/tz";
import { skipToken, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Field, Input } from "@/components/ui/field";
import { ShowOlder } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { VersionCard } from "./version-card";
import { useWorkbench } from "./workbench";

/** The end of the minute typed, on the exchange's clock and not the browser's. */
function instantOf(typed: string | null): Date | undefined {
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0] = typed?.split(/\D/).map(Number) ?? [];
  const time = new TZDate(year, month - 1, day, hour, minute, 59, 999, "America/New_York").getTime();
  return year >= 1970 && Number.isFinite(time) ? new Date(time) : undefined;
}

export function VersionsTab(): ReactNode {
  const { standing } = useWorkbench();
  const api = useTRPC().policies;
  const [wanted, choose] = useQueryStates({ version: parseAsInteger, at: parseAsString });
  const at = instantOf(wanted.at);
  const then = useQuery(api.inForceAt.queryOptions(at ? { at } : skipToken));
  const list = useInfiniteQuery(
    api.versions.infiniteQueryOptions({}, { getNextPageParam: ({ next }) => next, meta: { live: true } }),
  );
  const shown = at ? then.data : (wanted.version ?? standing.version);
  const paper = standing.desks.filter(({ kind }) => kind === "paper");

  return (
    <div className="grid items-start gap-4 lg:grid-cols-[21rem_minmax(0,1fr)]">
      <Card aria-label="Versions" className="overflow-hidden">
        <div className="border-b p-4">
          <Field label="Which rules were in force at…" hint="New York time, on the wall clock.">
            <Input
              type="datetime-local"
              value={wanted.at ?? ""}
              onChange={({ target }) => choose({ at: target.value || null, version: null })}
            />
          </Field>
        </div>
        <Loaded query={list}>
          {({ pages }) => (
            <div className="max-h-[32rem] divide-y overflow-y-auto">
              {pages
                .flatMap(({ versions }) => versions)
                .map(({ number, note, author, publishedAt, selfApproved }) => (
                  <button
                    key={number}
                    type="button"
                    aria-pressed={number === shown}
                    onClick={() => choose({ version: number, at: null })}
                    className="block w-full px-4 py-2.5 text-left -outline-offset-2 hover:bg-subtle aria-pressed:bg-accent-soft"
                  >
                    <span className="flex items-center gap-2">
                      <span className="font-semibold">v{number}</span>
                      <Time value={publishedAt} className="flex-1 text-muted text-xs" />
                      {number === standing.version && <Badge tone="positive">In force</Badge>}
                    </span>
                    <span className="block truncate text-muted">
                      {selfApproved && "Self-approved. "}
                      {author ? note : "The shipped defaults"}
                    </span>
                  </button>
                ))}
              <ShowOlder query={list} />
            </div>
          )}
        </Loaded>
        {paper.map(({ name, policyVersion }) => (
          <p key={name} className="border-t px-4 py-2 text-muted text-xs">
            {name}{" "}
            {policyVersion === `v${standing.version}`
              ? `runs ${policyVersion}.`
              : `sends no order until it has loaded v${standing.version}.`}
          </p>
        ))}
      </Card>
      {shown ? (
        <VersionCard number={shown} />
      ) : (
        <Loaded query={then}>
          {() => <EmptyState title="No rules yet" description="That is before this install had its first version." />}
        </Loaded>
      )}
    </div>
  );
}
