"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { JobProgress } from "@/components/jobs/job-progress";
import { useJob } from "@/components/jobs/use-job";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field, Input, optionsOf, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Segments } from "@/components/ui/segments";
import { Loaded } from "@/components/ui/states";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import { accountOf, CashAndSeedFields, FaultFields, numberOf, SimulationFields, TemplateField } from "./desk-fields";
import { ImportedFields, importedOf } from "./imported-fields";

const SOURCES = { simulated: "Simulated", imported: "Imported", folder: "Data folder" };

function PeriodFields(): ReactNode {
  return (
    <>
      <Field label="First day" hint="Empty for the data's first">
        <Input name="from" type="date" />
      </Field>
      <Field label="Last day" hint="Empty for the data's last">
        <Input name="to" type="date" />
      </Field>
    </>
  );
}

function FolderFields({ directory, folders }: Outputs["manageDesks"]["dataFolders"]): ReactNode {
  if (folders.length === 0)
    return (
      <Notice className="col-span-2">
        There are no data folders yet. Put a folder with a bars.csv into <code className="break-all">{directory}</code>{" "}
        on the server.
      </Notice>
    );
  return (
    <>
      <div className="col-span-2">
        <Field label="Folder" hint={<span className="break-all">In {directory}</span>}>
          <Select name="folder">{optionsOf(folders)}</Select>
        </Field>
      </div>
      <PeriodFields />
    </>
  );
}

function NewBacktestForm(): ReactNode {
  const { manageDesks } = useTRPC();
  const router = useRouter();
  const [source, setSource] = useState<keyof typeof SOURCES>("simulated");
  const isSimulated = source === "simulated";
  const data = useQuery(
    manageDesks.dataFolders.queryOptions(undefined, { staleTime: 0, enabled: source === "folder" }),
  );
  const simulate = useMutation(manageDesks.backtestSimulation.mutationOptions());
  const readFolder = useMutation(manageDesks.backtestFolder.mutationOptions());
  const reading = useJob<{ desk: string }>(readFolder.data);

  const desk = simulate.data?.desk ?? reading?.result?.desk;
  useEffect(() => {
    if (desk) router.push(`/desks/${desk}`);
  }, [desk, router]);

  function submit(values: FormData): void {
    const text = (name: string): string | undefined => textOf(values, name).trim() || undefined;
    const common = {
      name: text("name"),
      escalations: text("escalations") as "approve" | "reject",
      ...accountOf(values),
    };
    const number = (name: string): number => numberOf(values, name);
    if (isSimulated)
      simulate.mutate({ ...common, symbols: number("symbols"), years: number("years"), edge: number("edge") });
    else {
      const market = source === "folder" ? { folder: textOf(values, "folder") } : { imported: importedOf(values) };
      readFolder.mutate({ ...common, ...market, from: text("from"), to: text("to") });
    }
  }
  const isBusy =
    simulate.isPending || readFolder.isPending || (readFolder.isSuccess && !reading?.endedAt) || Boolean(desk);

  return (
    <DialogForm
      action="Start backtest"
      pending={isBusy}
      disabled={source === "folder" && !data.data?.folders.length}
      onSubmit={submit}
      error={isSimulated ? simulate.error : readFolder.error}
    >
      <div>
        <Segments<keyof typeof SOURCES> label="Market" options={SOURCES} value={source} onChange={setSource} />
      </div>
      <TemplateField />
      <div className="grid grid-cols-2 gap-4">
        {isSimulated && <SimulationFields symbols={DESK_BOUNDS.backtestSymbols} />}
        {source === "imported" && (
          <ImportedFields>
            <PeriodFields />
          </ImportedFields>
        )}
        {source === "folder" && <Loaded query={data}>{(found) => <FolderFields {...found} />}</Loaded>}
        <CashAndSeedFields />
        {isSimulated && (
          <Field label="Years" hint={`Up to ${DESK_BOUNDS.years.max}`}>
            <Input name="years" type="number" defaultValue={3} required {...DESK_BOUNDS.years} />
          </Field>
        )}
        <Field label="Escalations" hint="A stand-in answers, not a person">
          <Select name="escalations">
            <option value="approve">Approve all</option>
            <option value="reject">Reject all</option>
          </Select>
        </Field>
        <div className={isSimulated ? "col-span-2" : undefined}>
          <Field label="Name" hint="Empty for the next number">
            <Input name="name" autoComplete="off" maxLength={48} />
          </Field>
        </div>
      </div>
      <FaultFields />
      {!isSimulated && <JobProgress job={reading} label="Reading the data" unit="files" />}
    </DialogForm>
  );
}

export function NewBacktestDialog(): ReactNode {
  return (
    <Dialog
      title="New backtest"
      description="A desk replays a market under the published policy, with every gate and the whole record."
      className="max-w-lg"
      trigger={
        <Button>
          <History /> New backtest
        </Button>
      }
    >
      <NewBacktestForm />
    </Dialog>
  );
}
