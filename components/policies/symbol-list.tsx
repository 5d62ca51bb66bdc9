import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { withValues } from "@/server/governance/policy/edit";
import type { PolicyFile } from "@/server/governance/policy/policy";
import { symbolsFrom } from "@/server/governance/policy/typed-figure";
import { EditDialog } from "./edit-dialog";
import { useWorkbench } from "./workbench";

export function SymbolList({
  file,
  name,
  symbols,
}: {
  file: PolicyFile;
  name: string;
  symbols: readonly string[];
}): ReactNode {
  const { canEdit } = useWorkbench();
  const apply = (values: FormData): PolicyFile => ({
    name: file.name,
    source: withValues(file.source, ["lists"], { [name]: symbolsFrom(textOf(values, "symbols")) }),
  });
  return (
    <div className="flex min-h-11 items-center gap-2 px-4 py-1.5">
      <p className="line-clamp-3 min-w-0 flex-1">
        The {name} list{" "}
        {symbols.length === 0 ? (
          "is empty."
        ) : (
          <>
            holds <span className="font-medium">{symbols.join(", ")}</span>.
          </>
        )}
      </p>
      {canEdit && (
        <EditDialog
          title={`The ${name} list`}
          description="It takes effect when the draft is published. To stop a symbol at once, use “Restrict a symbol”."
          trigger={
            <Button variant="ghost" size="icon" aria-label={`Edit the ${name} list`}>
              <Pencil />
            </Button>
          }
          apply={apply}
        >
          <Field label="Symbols" hint="Separate them with commas, spaces or new lines.">
            <Textarea name="symbols" rows={6} defaultValue={symbols.join(", ")} />
          </Field>
        </EditDialog>
      )}
    </div>
  );
}
