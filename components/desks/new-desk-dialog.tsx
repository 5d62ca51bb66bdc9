"use client";

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field, Input, optionsOfTable, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Segments } from "@/components/ui/segments";
import type { Mode } from "@/server/governance/gates/mode";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import { MODES } from "./desk";
import {
  accountOf,
  CashAndSeedFields,
  FaultFields,
  NameField,
  numberOf,
  SimulationFields,
  TemplateField,
} from "./desk-fields";
import { ImportedFields, importedOf } from "./imported-fields";

const SOURCES = { simulated: "Simulated", imported: "Imported" };

function NewDeskForm(): ReactNode {
  const router = useRouter();
  const [mode, setMode] = useState<Mode>("direct");
  const [source, setSource] = useState<keyof typeof SOURCES>("simulated");
  const { manageDesks } = useTRPC();
  const onSuccess = ({ desk }: { desk: string }): void => router.push(`/desks/${desk}`);
  const creators = {
    simulated: useMutation(manageDesks.create.mutationOptions({ onSuccess })),
    imported: useMutation(manageDesks.createImported.mutationOptions({ onSuccess })),
  };
  const create = creators[source];

  function submit(values: FormData): void {
    const common = { name: textOf(values, "name"), mode, ...accountOf(values) };
    if (source === "imported")
      creators.imported.mutate({ ...common, imported: importedOf(values), from: textOf(values, "from") || null });
    else creators.simulated.mutate({ ...common, symbols: numberOf(values, "symbols"), edge: numberOf(values, "edge") });
  }
  return (
    <DialogForm
      action="Create desk"
      pending={create.isPending || create.isSuccess}
      onSubmit={submit}
      error={create.error}
    >
      <div>
        <Segments<keyof typeof SOURCES> label="Market" options={SOURCES} value={source} onChange={setSource} />
      </div>
      <NameField />
      <TemplateField />
      <div className="grid grid-cols-2 gap-4">
        {source === "simulated" && <SimulationFields symbols={DESK_BOUNDS.paperSymbols} />}
        {source === "imported" && (
          <ImportedFields>
            <div className="col-span-2">
              <Field label="First day" hint="Earlier bars are history. A first buy needs 60 days of it.">
                <Input name="from" type="date" />
              </Field>
            </div>
          </ImportedFields>
        )}
        <CashAndSeedFields />
      </div>
      <Field label="Execution mode" hint={MODES[mode].meaning}>
        <Select value={mode} onChange={({ target }) => setMode(target.value as Mode)}>
          {optionsOfTable(MODES, ({ label }) => label)}
        </Select>
      </Field>
      <FaultFields />
    </DialogForm>
  );
}

export function NewDeskDialog(): ReactNode {
  return (
    <Dialog
      title="New paper desk"
      description="It trades as its clock runs, and people answer its requests."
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
