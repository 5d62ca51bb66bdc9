"use client";

import { type ReactNode, useState } from "react";
import { parametersOf } from "@/components/agents/wording";
import { useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { ActDialog } from "@/components/ui/dialog-form";
import { Checkbox, Field, Input, optionsOf, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import type { ScorerId } from "@/server/agents/council/scorers/stances";
import { SHIPPED_VARIANTS, type Variant } from "@/server/agents/council/scorers/variants";
import { SIGNALS } from "@/server/trading/signal-names";

/** The fields that were filled in. */
function numbersIn(values: FormData, names: readonly string[]): Record<string, number> {
  return Object.fromEntries(
    names.filter((name) => textOf(values, name)).map((name) => [name, Number(textOf(values, name))]),
  );
}

function variantsIn(values: FormData, scorer: ScorerId): Variant[] {
  const picked = (SHIPPED_VARIANTS[scorer] ?? []).filter(({ id }) => values.getAll("variant").includes(id));
  const [parameters, weights] = [numbersIn(values, ["discount", "magnitude"]), numbersIn(values, SIGNALS)];
  const own = { ...parameters, ...(Object.keys(weights).length > 0 && { weights }) };
  return Object.keys(own).length > 0 ? [...picked, { id: textOf(values, "name"), ...own }] : picked;
}

function Parameter({ name, most, usual }: { name: string; most: number; usual: number }): ReactNode {
  return (
    <Field label={formatLabel(name)}>
      <Input name={name} type="number" min={0} max={most} step="any" placeholder={String(usual)} />
    </Field>
  );
}

export function StartDialog({ desk }: { desk: string }): ReactNode {
  const [scorer, setScorer] = useState<ScorerId>("bull");
  const { experiments } = useTRPCClient();
  const start = (values: FormData): Promise<unknown> =>
    experiments.start.mutate({
      desk,
      scorer,
      variants: variantsIn(values, scorer),
      alpha: Number(values.get("alpha")),
    });

  return (
    <ActDialog
      title="Start an experiment"
      description="The variants, the metric (the Brier score) and alpha are fixed from now on. Each further variant raises the bar for all."
      trigger={<Button>Start an experiment</Button>}
      action="Start"
      act={start}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Scorer">
          <Select value={scorer} onChange={({ target }) => setScorer(target.value as ScorerId)}>
            {optionsOf(Object.keys(SHIPPED_VARIANTS))}
          </Select>
        </Field>
        <Field label="Alpha">
          <Select name="alpha">
            <option value={0.05}>5%</option>
            <option value={0.01}>1%</option>
          </Select>
        </Field>
      </div>
      {SHIPPED_VARIANTS[scorer]?.slice(1).map((variant) => (
        <Checkbox
          key={`${scorer} ${variant.id}`}
          name="variant"
          value={variant.id}
          label={variant.id}
          hint={parametersOf(variant)}
        />
      ))}
      <Field
        label="Or a variant of your own"
        hint="It counts once you fill in a figure below. A signal's figure is its weight."
      >
        <Input name="name" defaultValue="custom" />
      </Field>
      <div className="grid grid-cols-3 gap-3">
        {scorer === "anchor" ? (
          <Parameter name="magnitude" most={1} usual={0} />
        ) : (
          [
            <Parameter key="discount" name="discount" most={1} usual={0.7} />,
            ...SIGNALS.map((name) => <Parameter key={name} name={name} most={3} usual={1} />),
          ]
        )}
      </div>
    </ActDialog>
  );
}
