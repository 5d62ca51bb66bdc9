"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, optionsOfTable, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Segments } from "@/components/ui/segments";
import type { Mode } from "@/server/governance/gates/mode";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import { CreateDeskForm } from "./create-desk-form";
import { MODES } from "./desk";
import { accountOf, CashAndSeedFields, FaultFields, numberOf, SimulationFields } from "./desk-fields";
import { ImportedFields, importedOf } from "./imported-fields";

const SOURCES = { simulated: "Simulated", imported: "Imported" };

function NewDeskForm(): ReactNode {
  const [mode, setMode] = useState<Mode>("direct");
  const [source, setSource] = useState<keyof typeof SOURCES>("simulated");
  const { manageDesks } = useTRPCClient();

  function create(values: FormData): Promise<{ desk: string }> {
    const common = { name: textOf(values, "name"), mode, ...accountOf(values) };
    if (source === "imported")
      return manageDesks.createImported.mutate({
        ...common,
        imported: importedOf(values),
        from: textOf(values, "from") || null,
      });
    return manageDesks.create.mutate({
      ...common,
      symbols: numberOf(values, "symbols"),
      edge: numberOf(values, "edge"),
    });
  }
  return (
    <CreateDeskForm create={create}>
      <div>
        <Segments<keyof typeof SOURCES> label="Market" options={SOURCES} value={source} onChange={setSource} />
      </div>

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
    </CreateDeskForm>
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
