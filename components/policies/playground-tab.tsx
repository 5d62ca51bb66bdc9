import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { formatDate, formatMoney } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import { seesAccounts } from "@/server/orchestrator/views/clearance";
import { IntentTrial } from "./intent-trial";
import { VerdictBadge } from "./verdict-badge";
import { describeOrder } from "./wording";

export function PlaygroundTab(): ReactNode {
  const { name: desk } = useDesk();
  const [search, setSearch] = useQueryState("find", { defaultValue: "" });
  const [chosen, choose] = useQueryState("intent");
  const found = useQuery(
    useTRPC().policies.intents.queryOptions(desk ? { desk, search } : skipToken, { placeholderData: keepPreviousData }),
  );
  const intent = found.data?.find(({ id }) => id === chosen) ?? found.data?.[0];
  const why = !seesAccounts(usePerson().clearance)
    ? "Past orders take confidential clearance."
    : search
      ? "Try a symbol, a date such as 2020-03, or a decision's id."
      : "This desk has filed none yet.";
  return (
    <div className="grid gap-4">
      <div className="flex flex-wrap items-center gap-2 text-muted">
        Try the rules on an order from <DeskPicker /> <SimulatedBadge />
      </div>
      <div className="grid items-start gap-4 lg:grid-cols-[19rem_minmax(0,1fr)]">
        <Card aria-label="Past orders" className="overflow-hidden">
          <div className="border-b p-2">
            <Input
              type="search"
              aria-label="Find an order"
              placeholder="Symbol, date or decision id"
              maxLength={100}
              value={search}
              onChange={({ target }) => setSearch(target.value)}
            />
          </div>
          <Loaded query={found}>
            {(intents) => (
              <div className="max-h-56 divide-y overflow-y-auto lg:max-h-[36rem]">
                {intents.length === 0 && <EmptyState title="No past order" description={why} />}
                {intents.map(({ id, facts: { order, time }, verdict }) => (
                  <button
                    key={id}
                    type="button"
                    aria-pressed={id === intent?.id}
                    onClick={() => choose(id)}
                    className="flex w-full items-center justify-between gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-subtle aria-pressed:bg-accent-soft"
                  >
                    <span>
                      <span className="block font-medium">{describeOrder(order)}</span>
                      <span className="text-muted text-xs">
                        {formatDate(time.date)} · {formatMoney(order.notional)}
                      </span>
                    </span>
                    <VerdictBadge verdict={verdict} />
                  </button>
                ))}
              </div>
            )}
          </Loaded>
        </Card>
        {!found.isLoading && <IntentTrial key={intent?.id} intent={intent} />}
      </div>
    </div>
  );
}
