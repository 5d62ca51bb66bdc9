"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field, Input, optionsOf, Select } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { Explanation } from "@/server/orchestrator/operations/delivery";
import { Chain } from "./chain";

function Answer({ event, delivered, answer, stages, subscriptions }: Explanation): ReactNode {
  return (
    <>
      <Notice tone={delivered ? "positive" : "info"}>{answer}</Notice>
      <p className="text-muted">
        The event: <DecisionLink id={event.id}>{event.title}</DecisionLink> ({event.type})
      </p>
      {subscriptions.map(({ listensFor, stoppedAt, reason }, index) => {
        const passed = stoppedAt ? stages.indexOf(stoppedAt) : stages.length;
        const links = stages.map((stage, place) => ({
          key: stage,
          content: (
            <Badge tone={place < passed ? "positive" : place === passed ? "negative" : "neutral"}>
              {formatLabel(stage)}
            </Badge>
          ),
        }));
        return (
          <div key={index} className="grid gap-1.5 border-t pt-3">
            <p className="break-words font-medium">Its subscription to {listensFor.join(", ")}</p>
            <Chain links={links} />
            <p className="break-words text-muted">{reason}</p>
          </div>
        );
      })}
    </>
  );
}

export function DeliveryCard({ desk, agents }: { desk: string; agents: string[] }): ReactNode {
  const [{ event, agent }, ask] = useQueryStates({ event: parseAsString, agent: parseAsString });
  const query = useQuery(useTRPC().operations.delivery.queryOptions(event && agent ? { event, agent } : skipToken));
  function submit(values: FormData): void {
    const typed = textOf(values, "event").trim();
    ask({ agent: textOf(values, "agent"), event: /^\d+$/.test(typed) ? `${desk}.${typed}` : typed });
  }
  return (
    <Card>
      <CardHeader
        title="Why did this agent not get that event?"
        description="The desk's own filters and contracts are run on the stored event."
      />
      <CardBody className="grid grid-cols-1 gap-3">
        <Form onSubmit={submit} className="items-end gap-3 sm:grid-cols-[1fr_1fr_auto]">
          <Field label="Agent">
            <Select name="agent" defaultValue={agent ?? undefined} className="w-full">
              {optionsOf(agents.toSorted())}
            </Select>
          </Field>
          <Field label="Event id">
            <Input
              name="event"
              defaultValue={event ?? undefined}
              placeholder={`${desk}.1204`}
              autoComplete="off"
              maxLength={100}
              required
            />
          </Field>
          <Button type="submit" variant="primary" pending={query.isLoading}>
            Explain
          </Button>
        </Form>
        {query.error && <Notice tone="negative">{query.error.message}</Notice>}
        {query.data && <Answer {...query.data} />}
      </CardBody>
    </Card>
  );
}
