"use client";

import { useQuery } from "@tanstack/react-query";
import { OctagonX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Checkbox, Field, Input, optionsOf, Select } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { describeCover } from "@/server/governance/controls/scope";

interface Cover {
  desk?: string;
  agent?: string;
  symbol?: string;
}

interface HaltFormProps {
  onSubmit(asked: Cover & { mode: "halt" | "reduce-only"; reason: string }): void;
  pending: boolean;
  error: { message: string } | null;
}

/** Untouched, it halts everything. Its button always says what it will do. */
export function HaltForm({ onSubmit, pending, error }: HaltFormProps): ReactNode {
  const { data: targets = [] } = useQuery(useTRPC().halts.targets.queryOptions());
  const [cover, setCover] = useState<Cover>({});
  const [reduceOnly, setReduceOnly] = useState(false);
  const narrow = (changes: Cover): void => setCover({ ...cover, ...changes });
  const agents = new Set(
    targets.filter(({ desk }) => desk === (cover.desk ?? desk)).flatMap((target) => target.agents),
  );
  const what = Object.values(cover).some(Boolean) ? describeCover(cover) : "everything";

  return (
    <Form
      error={error}
      onSubmit={(values) =>
        onSubmit({ ...cover, mode: reduceOnly ? "reduce-only" : "halt", reason: textOf(values, "reason") })
      }
    >
      <Button
        type="submit"
        variant="danger"
        size="lg"
        pending={pending}
        className="h-auto min-h-11 whitespace-normal text-base"
      >
        {!pending && <OctagonX />} {reduceOnly ? `Stop buying: ${what}` : `Halt ${what}`}
      </Button>
      <div className="grid grid-cols-2 gap-3 border-t pt-4">
        <Field label="Desk">
          <Select onChange={({ target }) => narrow({ desk: target.value || undefined, agent: undefined })}>
            <option value="">Every desk</option>
            {optionsOf(targets.map(({ desk }) => desk))}
          </Select>
        </Field>
        <Field label="Agent">
          <Select value={cover.agent ?? ""} onChange={({ target }) => narrow({ agent: target.value || undefined })}>
            <option value="">Every agent</option>
            {optionsOf([...agents])}
          </Select>
        </Field>
        <Field label="Symbol">
          <Input
            placeholder="Every symbol"
            autoComplete="off"
            maxLength={24}
            onChange={({ target }) => narrow({ symbol: target.value.trim().toUpperCase() || undefined })}
          />
        </Field>
        <Field label="Reason">
          <Input name="reason" placeholder="Optional" autoComplete="off" maxLength={1000} />
        </Field>
      </div>
      <Checkbox
        label="Reduce-only"
        hint="Stop buying, and let sales go on."
        onChange={({ target }) => setReduceOnly(target.checked)}
      />
    </Form>
  );
}
