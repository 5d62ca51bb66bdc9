import { strToU8, zipSync } from "fflate";
import { Download, Upload } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { saveFile } from "@/components/ui/save-file";
import { fileNameFrom } from "@/server/governance/policy/bundle";
import { LIMITS } from "@/server/governance/policy/limits";
import type { PolicyFile } from "@/server/governance/policy/policy";
import { useWorkbench } from "./workbench";

export function ExportButton({ files, label }: { files: PolicyFile[]; label: string }): ReactNode {
  function download(): void {
    const archive = zipSync(Object.fromEntries(files.map(({ name, source }) => [`${name}.yaml`, strToU8(source)])));
    saveFile(`policy-${label}.zip`, new Uint8Array(archive));
  }
  return (
    <Button variant="ghost" onClick={download}>
      <Download /> Export
    </Button>
  );
}

function refusalOf(chosen: File[]): string | undefined {
  const other = chosen.find(({ name }) => !/\.ya?ml$/i.test(name));
  if (other) return `${other.name} is not a YAML file. If it is an archive, unpack it and choose its files.`;
  if (chosen.length > LIMITS.files) return `That is over the limit of ${LIMITS.files} files.`;
  const large = chosen.find(({ size }) => size > LIMITS.fileCharacters);
  if (large) return `${large.name} is over the limit of ${LIMITS.fileCharacters} characters.`;
  const total = chosen.reduce((sum, { size }) => sum + size, 0);
  return total > LIMITS.bundleCharacters
    ? `The files together are over the limit of ${LIMITS.bundleCharacters} characters.`
    : undefined;
}

export function Transfer(): ReactNode {
  const { files, draft, standing, isEdited, canEdit, write, go } = useWorkbench();
  const picker = useRef<HTMLInputElement>(null);

  async function take(chosen: File[]): Promise<void> {
    const refusal = refusalOf(chosen);
    if (refusal) return void toast.error(refusal);
    const read = await Promise.all(
      chosen.map(async (file) => [fileNameFrom(file.name), (await file.text()).replaceAll("\r\n", "\n")] as const),
    );
    write(Object.fromEntries(read));
    go({ tab: null, file: read[0]?.[0] });
    toast.success(`Read ${formatCount(read.length, "file")}.`, {
      description: "A file replaces the one of its name. Nothing is in force until it is published.",
    });
  }

  return (
    <>
      <ExportButton files={files} label={isEdited ? "unsaved" : draft ? `draft-${draft.id}` : `v${standing.version}`} />
      {canEdit && (
        <Button variant="ghost" onClick={() => picker.current?.click()}>
          <Upload /> Import
        </Button>
      )}
      <input
        ref={picker}
        hidden
        multiple
        type="file"
        accept=".yaml,.yml"
        aria-label="Policy files"
        onChange={({ target }) => {
          if (target.files?.length) take([...target.files]);
          target.value = "";
        }}
      />
    </>
  );
}
