"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { JobProgress } from "@/components/jobs/job-progress";
import { useJob } from "@/components/jobs/use-job";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field, Input } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { UploadRequest } from "@/server/orchestrator/manage/uploads";
import { MAX_FILE_MB } from "@/server/trading/files/limits";
import type { Preview } from "@/server/trading/imports/preview";
import { inFormWords, MappingFields } from "./mapping-fields";
import { Reading } from "./reading";

async function uploadFile(file: File): Promise<UploadRequest> {
  if (file.size > MAX_FILE_MB * 1e6) throw new Error(`${file.name} is larger than the limit of ${MAX_FILE_MB} MB.`);
  const response = await fetch("/api/imports", { method: "POST", body: file });
  const { upload, error } = await response.json();
  if (error) throw new Error(error);
  return { upload, name: file.name, options: {} };
}

export function UploadCard({ onStored }: { onStored(): unknown }): ReactNode {
  const { imports } = useTRPC();
  const preview = useMutation(imports.preview.mutationOptions());
  const store = useMutation(imports.store.mutationOptions());
  const upload = useMutation({ mutationFn: uploadFile, onSuccess: read });
  const previewing = useJob<Preview>(preview.data);
  const storing = useJob<{ added: number }>(store.data);
  // The last preview stays on screen while the next is read, so that the fields do not jump.
  const [shown, show] = useState<Preview>();
  const [latest, stored, request] = [previewing?.result, storing?.result, preview.variables];
  useEffect(() => {
    if (latest) show(latest);
  }, [latest]);
  useEffect(() => {
    if (stored) onStored();
  }, [stored, onStored]);

  function read(wanted: UploadRequest): void {
    store.reset();
    preview.mutate(wanted);
  }

  function choose(file: File | undefined): void {
    show(undefined);
    preview.reset();
    store.reset();
    if (file) upload.mutate(file);
  }

  const isUnnamed = shown?.reading?.symbols.length === 0;
  const problem = (upload.error ?? preview.error ?? store.error)?.message ?? storing?.error ?? shown?.problem;
  return (
    <Card aria-label="Import a price file">
      <CardHeader
        title="Import a price file"
        description="As your vendor exports it. Nothing is stored until you have seen how it is read."
      />
      <CardBody className="grid grid-cols-1 gap-4">
        <Field
          label="File"
          hint={upload.isPending ? "Uploading…" : `Daily or intraday bars as text, up to ${MAX_FILE_MB} MB`}
        >
          <Input
            type="file"
            className="cursor-pointer pt-1 file:mr-3 file:font-medium"
            onChange={({ target }) => choose(target.files?.[0])}
          />
        </Field>
        {shown && request && (
          <MappingFields
            preview={shown}
            options={request.options}
            onChange={(options) => read({ ...request, options })}
          />
        )}
        {(!shown || previewing?.error) && <JobProgress job={previewing} label="Reading the file" unit="files" />}
        {shown?.reading && <Reading reading={shown.reading} />}
        {problem && <Notice tone="negative">{inFormWords(problem)}</Notice>}
        {isUnnamed && <Notice>The file does not say which symbol it holds. Name it under Symbol.</Notice>}
        {stored && (
          <Notice tone="positive">
            {stored.added > 0
              ? `Stored ${formatCount(stored.added, "new bar")}.`
              : "Every bar was stored already, so nothing changed."}
          </Notice>
        )}
        {shown?.reading && request && !stored && (
          <Button
            variant="primary"
            className="justify-self-end"
            disabled={isUnnamed || !latest}
            pending={store.isPending || (store.isSuccess && !storing?.endedAt)}
            onClick={() => store.mutate(request)}
          >
            Import {formatCount(shown.reading.rows, "bar")}
          </Button>
        )}
      </CardBody>
    </Card>
  );
}
