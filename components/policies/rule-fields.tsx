import { type ReactNode, useState } from "react";
import { Checkbox, Field, Input, optionsOfTable, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import type { Effect, Rule } from "@/server/governance/policy/policy";
import type { Scope } from "@/server/governance/policy/scope";
import { describeScope } from "@/server/governance/policy/scope";
import { SPACES } from "@/server/workspace/space";
import { capitalised } from "./wording";
import { useWorkbench } from "./workbench";

const EFFECTS: Record<Effect, string> = {
  deny: "Deny the order",
  escalate: "Ask people to approve it",
  revise: "Send it back to the agent",
  "reduce-only": "Allow only sales for a time",
  halt: "Halt the desk",
};

export function EffectFields({ rule }: { rule?: Rule }): ReactNode {
  const [effect, setEffect] = useState<string>(rule?.effect ?? "deny");
  return (
    <>
      <div className="grid auto-cols-fr gap-4 sm:grid-flow-col">
        <Field label="Then">
          <Select name="effect" value={effect} onChange={({ target }) => setEffect(target.value)}>
            {optionsOfTable(EFFECTS)}
          </Select>
        </Field>
        {effect === "escalate" && (
          <Field label="Approvers">
            <Input name="approvers" type="number" min={1} max={5} defaultValue={rule?.approvers ?? 1} />
          </Field>
        )}
        {effect === "reduce-only" && (
          <Field label="Further trading days">
            <Input name="days" type="number" min={0} max={250} defaultValue={rule?.days ?? 1} />
          </Field>
        )}
      </div>
      <Checkbox
        name="shadow"
        label="Run in shadow"
        hint="Record what it would have said, and enforce nothing."
        defaultChecked={rule?.shadow}
      />
    </>
  );
}

export function effectFrom(values: FormData): Record<"effect" | "approvers" | "days" | "shadow", string | undefined> {
  const approvers = textOf(values, "approvers");
  return {
    effect: textOf(values, "effect"),
    approvers: Number(approvers) > 1 ? approvers : undefined,
    days: textOf(values, "days") || undefined,
    shadow: values.has("shadow") ? "true" : undefined,
  };
}

export function ScopeField(): ReactNode {
  const { desks } = useWorkbench().standing;
  const distinct = (names: string[]): string[] => [...new Set(names)];
  const scopes: Scope[] = [
    {},
    ...distinct(desks.map(({ template }) => template)).map((template) => ({ template })),
    ...desks.filter(({ kind }) => kind === "paper").map(({ name }) => ({ desk: name })),
    ...distinct(desks.flatMap(({ filers }) => filers)).map((agent) => ({ agent })),
    ...SPACES.map((space) => ({ space })),
  ];
  return (
    <Field label="Applies to">
      <Select name="scope">
        {scopes.map((scope) => (
          <option key={JSON.stringify(scope)} value={JSON.stringify(scope)}>
            {capitalised(describeScope(scope))}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function scopeFrom(values: FormData): Scope {
  return JSON.parse(textOf(values, "scope"));
}
