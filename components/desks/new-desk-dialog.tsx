"use client";

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import type { Mode } from "@/server/governance/gates/mode";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import { MODES } from "./desk";
import { accountOf, CashAndSeedFields, FaultFields, numberOf, SimulationFields } from "./desk-fields";

function NewDeskForm(): ReactNode {
  const router = useRouter();
  const [mode, setMode] = useState<Mode>("direct");
  const create = useMutation(
    useTRPC().manageDesks.create.mutationOptions({ onSuccess: ({ desk }) => router.push(`/desks/${desk}`) }),
  );

  function submit(values: FormData): void {
    const market = { symbols: numberOf(values, "symbols"), edge: numberOf(values, "edge") };
    create.mutate({ name: textOf(values, "name"), mode, ...market, ...accountOf(values) });
  }
  return (
    <Form onSubmit={submit} error={create.error}>
      <Field label="Name" hint="Letters, digits, - and _">
        <Input name="name" autoComplete="off" maxLength={48} required />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <SimulationFields symbols={DESK_BOUNDS.paperSymbols} />
        <CashAndSeedFields />
      </div>
      <Field label="Execution mode" hint={MODES[mode].meaning}>
        <Select value={mode} onChange={({ target }) => setMode(target.value as Mode)}>
          {Object.entries(MODES).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      <FaultFields />
      <DialogActions>
        <Button type="submit" variant="primary" pending={create.isPending || create.isSuccess}>
          Create desk
        </Button>
      </DialogActions>
    </Form>
  );
}

export function NewDeskDialog(): ReactNode {
  return (
    <Dialog
      title="New paper desk"
      description="A council on a simulated market. It plays a year of history first, then trades on."
      className="max-w-lg"
      trigger={
        <Button variant="primary">
          <Plus /> New paper desk
        </Button>
      }
    >
      <NewDeskForm />
    </Dialog>
  );
}
