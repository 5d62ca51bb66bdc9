import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { DeskPicker } from "@/components/desks/desk-picker";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Checkbox, Field, Input, optionsOf, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { withValues } from "@/server/governance/policy/edit";
import type { PolicyFile } from "@/server/governance/policy/policy";
import {
  describeValue,
  SETTINGS,
  type SettingSpec,
  type SettingValue,
  settersOf,
} from "@/server/governance/policy/settings";
import { figureFrom, figureToType } from "@/server/governance/policy/typed-figure";
import { CountersignError } from "@/server/platform/errors";
import { EditDialog } from "./edit-dialog";
import { useDeskPolicies } from "./use-desk-policies";
import { useWorkbench } from "./workbench";

const GROUPS = {
  Thresholds: "Where agents act, and where a person decides.",
  Budgets: "How much an agent may do in a day.",
  Autonomy: "What it takes for an agent to rise or fall a level.",
  Consensus: "A weighted vote counts authority × confidence × trust.",
};

function SettingField({ spec, value }: { spec: SettingSpec; value: SettingValue }): ReactNode {
  if (!("choices" in spec)) {
    return (
      <Field label={spec.type === "ratio" ? "Value, in %" : "Value"} hint={rangeOf(spec)}>
        <Input name="value" required autoComplete="off" defaultValue={figureToType(Number(value), spec.type)} />
      </Field>
    );
  }
  if (spec.type === "voters") {
    return spec.choices.map((voter) => (
      <Checkbox key={voter} name="value" value={voter} label={voter} defaultChecked={[value].flat().includes(voter)} />
    ));
  }
  return (
    <Field label="Value">
      <Select name="value" defaultValue={String(value)}>
        {optionsOf(spec.choices)}
      </Select>
    </Field>
  );
}

function rangeOf(spec: SettingSpec & { min: number; max: number }): string {
  return `From ${describeValue(spec, spec.min)} to ${describeValue(spec, spec.max)}.`;
}

function valueFrom(spec: SettingSpec, values: FormData): SettingValue {
  if ("choices" in spec) return spec.type === "voters" ? values.getAll("value").map(String) : textOf(values, "value");
  const figure = Number(figureFrom(textOf(values, "value"), spec.type));
  if (figure < spec.min || figure > spec.max)
    throw new CountersignError("invalid", `That is out of range. ${rangeOf(spec)}`);
  return figure;
}

function SettingRow({ spec }: { spec: SettingSpec }): ReactNode {
  const { files, canEdit } = useWorkbench();
  const policies = useDeskPolicies();
  const [setter] = settersOf(policies, spec.key);
  const value = setter?.settings[spec.key] ?? spec.initial;
  const file = files.find(({ name }) => name === (setter ?? policies[0])?.name);
  const apply = ({ name, source }: PolicyFile, values: FormData): PolicyFile => ({
    name,
    source: withValues(source, ["settings"], { [spec.key]: valueFrom(spec, values) }),
  });
  return (
    <li className="flex items-center gap-3 px-4 py-2">
      <div className="min-w-0 flex-1">
        <p>{spec.label}</p>
        <p className="text-faint text-xs">
          <span className="font-mono">{spec.key}</span>, {setter ? `in ${setter.name}.yaml` : "built in"}
        </p>
      </div>
      <span className="text-right font-medium tabular-nums">{describeValue(spec, value)}</span>
      {canEdit && file && (
        <EditDialog
          title={spec.label}
          description={`It is kept in ${file.name}.yaml, and reviewed and published like a rule.`}
          trigger={
            <Button variant="ghost" size="icon" aria-label={`Edit ${spec.key}`}>
              <Pencil />
            </Button>
          }
          apply={(values) => apply(file, values)}
        >
          <SettingField spec={spec} value={value} />
        </EditDialog>
      )}
    </li>
  );
}

function Group({ name }: { name: keyof typeof GROUPS }): ReactNode {
  return (
    <Card>
      <CardHeader title={name} description={GROUPS[name]} />
      <ul className="divide-y">
        {SETTINGS.filter(({ group }) => group === name).map((spec) => (
          <SettingRow key={spec.key} spec={spec} />
        ))}
      </ul>
    </Card>
  );
}

export function SettingsTab(): ReactNode {
  return (
    <div className="grid gap-4">
      <div className="flex items-center gap-2 text-muted">
        As they apply to <DeskPicker />
      </div>
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <div className="grid gap-4">
          <Group name="Thresholds" />
          <Group name="Budgets" />
          <Group name="Autonomy" />
        </div>
        <Group name="Consensus" />
      </div>
    </div>
  );
}
