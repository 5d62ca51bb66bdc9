"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { type Outputs, useTRPC, useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { ActDialog } from "@/components/ui/dialog-form";
import { Field, Input } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { toastError } from "@/components/ui/toaster";
import { type Connection, connectionTitle, SERVICES, type Service } from "@/server/trading/connectors/services";

const GIVES: Record<Service, string> = {
  finnhub: "Quotes, news, earnings and fundamentals",
  alpaca: "Orders, quotes and history of US shares",
  binance: "Spot orders",
  okx: "Spot orders",
};

function KeysDialog({ service, isReal, label }: Connection & { label: string }): ReactNode {
  const { connections } = useTRPCClient();
  const fields = Object.entries(SERVICES[service].fields);

  function save(values: FormData): Promise<unknown> {
    const keys = Object.fromEntries(fields.map(([name]) => [name, textOf(values, name)]));
    return connections.save.mutate({ service, isReal, keys: { ...keys, key: textOf(values, "key") } });
  }

  return (
    <ActDialog
      title={connectionTitle({ service, isReal })}
      description="Keys are stored encrypted, and are never shown again. Give them no right to withdraw."
      trigger={<Button>{label}</Button>}
      action="Save"
      act={save}
    >
      {fields.map(([name, label]) => (
        <Field key={name} label={label}>
          <Input name={name} type="password" autoComplete="new-password" required />
        </Field>
      ))}
    </ActDialog>
  );
}

function ConnectionRow({ savedAt, desks, ...connection }: Outputs["connections"]["list"][number]): ReactNode {
  const remove = useMutation(useTRPC().connections.remove.mutationOptions({ onError: toastError }));
  const title = connectionTitle(connection);
  return (
    <li aria-label={title} className="flex flex-wrap items-center gap-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-48">
        <p className="font-medium">{title}</p>
        <p className="text-muted text-xs">
          {GIVES[connection.service]} ·{" "}
          {savedAt ? (
            <>
              Keys set <Time value={savedAt} />
            </>
          ) : (
            "No keys"
          )}
          {desks.length > 0 && ` · Used by ${desks.join(", ")}`}
        </p>
      </div>
      {useCan("connections.manage") && (
        <>
          {savedAt && (
            <Button variant="ghost" pending={remove.isPending} onClick={() => remove.mutate(connection)}>
              Remove
            </Button>
          )}
          <KeysDialog {...connection} label={savedAt ? "Change keys" : "Set keys"} />
        </>
      )}
    </li>
  );
}

export function ConnectionsTab(): ReactNode {
  const connections = useQuery(useTRPC().connections.list.queryOptions());
  return (
    <Card aria-label="Feeds and brokers">
      <CardHeader
        title="Feeds and brokers"
        description="An admin sets the keys that live desks use. No agent, event or page ever sees them."
      />
      <Loaded query={connections}>
        {(rows) => (
          <ul className="divide-y">
            {rows.map((row) => (
              <ConnectionRow key={connectionTitle(row)} {...row} />
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
