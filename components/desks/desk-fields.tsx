import { useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Field, Input, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import type { TemplateName } from "@/server/orchestrator/desks/templates";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import type { Faults } from "@/server/trading/brokers/faults";

export const FAULTS: Record<keyof Faults, string> = {
  reject: "Orders rejected",
  delay: "Answers delayed",
  drop: "Messages lost",
  repeat: "Messages repeated",
};

export function numberOf(values: FormData, name: string): number {
  return Number(textOf(values, name));
}

/** What `TemplateField`, `CashAndSeedFields` and `FaultFields` hold. */
export function accountOf(values: FormData): {
  template: TemplateName;
  cash: string;
  seed: number;
  faults: Partial<Faults>;
} {
  const faults = Object.fromEntries(Object.keys(FAULTS).map((fault) => [fault, numberOf(values, fault) / 100]));
  const template = textOf(values, "template") as TemplateName;
  return { template, cash: textOf(values, "cash"), seed: numberOf(values, "seed"), faults };
}

export function TemplateField(): ReactNode {
  const { data: templates } = useQuery(useTRPC().manageDesks.templates.queryOptions());
  const [chosen, choose] = useState("council");
  return (
    <Field label="How it decides" hint={templates?.find(({ name }) => name === chosen)?.summary}>
      <Select name="template" value={chosen} onChange={({ target }) => choose(target.value)}>
        {(templates ?? [{ name: chosen, title: "Council" }]).map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function CashAndSeedFields(): ReactNode {
  return (
    <>
      <Field label="Cash" hint="In US dollars">
        <Input name="cash" inputMode="decimal" defaultValue="100,000" required />
      </Field>
      <Field label="Seed" hint="The same seed gives the same run">
        <Input name="seed" type="number" defaultValue={1} required {...DESK_BOUNDS.seed} />
      </Field>
    </>
  );
}

export function SimulationFields({ symbols }: { symbols: { min: number; max: number } }): ReactNode {
  return (
    <>
      <Field label="Companies" hint={`Up to ${symbols.max}, all fictional`}>
        <Input name="symbols" type="number" defaultValue={12} required {...symbols} />
      </Field>
      <Field label="Planted edge" hint="0 is pure noise, and 1 is strong">
        <Input name="edge" type="number" step="any" defaultValue={1} required {...DESK_BOUNDS.edge} />
      </Field>
    </>
  );
}

export function FaultFields(): ReactNode {
  return (
    <details className="group">
      <summary className="flex w-fit cursor-pointer list-none items-center gap-1 rounded font-medium text-muted hover:text-ink">
        <ChevronRight className="size-4 transition-transform group-open:rotate-90" /> Make the paper broker misbehave
      </summary>
      <div className="mt-3 grid grid-cols-2 gap-4">
        {Object.entries(FAULTS).map(([name, label]) => (
          <Field key={name} label={`${label}, %`}>
            <Input name={name} type="number" min={0} max={100} step="any" defaultValue={0} />
          </Field>
        ))}
      </div>
    </details>
  );
}
