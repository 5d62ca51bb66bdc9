"use client";

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Checkbox, Field, Input, optionsOf, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import { type AgentTerms, OPEN_SPACES, SCOPE_NAMES, SCOPES } from "@/server/agents/outside/terms";
import { CLASSIFICATIONS } from "@/server/mesh/classification";

const BUDGETS = ["intents", "tokens", "dollars"] as const;

function termsOf(values: FormData): Omit<AgentTerms, "callsPerMinute"> {
  const budget = BUDGETS.filter((unit) => textOf(values, unit)).map((unit) => [unit, Number(textOf(values, unit))]);
  return {
    version: textOf(values, "version"),
    space: textOf(values, "space") as AgentTerms["space"],
    clearance: textOf(values, "clearance") as AgentTerms["clearance"],
    scopes: values.getAll("scopes") as AgentTerms["scopes"],
    observeOnly: values.has("observeOnly"),
    budget: Object.fromEntries(budget),
  };
}

export function RegisterDialog({ desks }: { desks: string[] }): ReactNode {
  const register = useMutation(useTRPC().outsideAgents.register.mutationOptions());
  const issued = register.data;
  function submit(values: FormData): void {
    const [name, owner, desk] = [textOf(values, "name"), textOf(values, "owner"), textOf(values, "desk")];
    register.mutate({ name, owner, desk, ...termsOf(values) });
  }
  return (
    <Dialog
      title={issued ? `The token of ${issued.agent}` : "Register an outside agent"}
      description={
        issued
          ? "It is stored only as a hash, and is not shown again."
          : "It starts in shadow, where it is scored and cannot trade."
      }
      trigger={
        <Button variant="primary" onClick={register.reset}>
          <Plus /> Register
        </Button>
      }
    >
      {issued ? (
        <CopyField label="Token" value={issued.token} />
      ) : (
        <DialogForm action="Create token" pending={register.isPending} onSubmit={submit} error={register.error}>
          <div className="grid grid-cols-2 gap-3">
            <Field label="Name">
              <Input name="name" placeholder="momentum" autoComplete="off" required />
            </Field>
            <Field label="Version">
              <Input name="version" defaultValue="1" required />
            </Field>
            <Field label="Owner">
              <Input name="owner" placeholder="Quant research" required />
            </Field>
            <Field label="Desk">
              <Select name="desk">{optionsOf(desks)}</Select>
            </Field>
            <Field label="Space">
              <Select name="space" defaultValue="portfolio">
                {optionsOf(OPEN_SPACES, formatLabel)}
              </Select>
            </Field>
            <Field label="Clearance">
              <Select name="clearance" defaultValue="confidential">
                {optionsOf(CLASSIFICATIONS, formatLabel)}
              </Select>
            </Field>
          </div>
          <fieldset className="grid gap-2 sm:grid-cols-2">
            <legend className="mb-2 font-medium">Its token may</legend>
            {SCOPE_NAMES.map((scope) => (
              <Checkbox
                key={scope}
                name="scopes"
                value={scope}
                label={SCOPES[scope]}
                defaultChecked={scope === "read" || scope === "forecast"}
              />
            ))}
          </fieldset>
          <div className="grid grid-cols-3 gap-3">
            {BUDGETS.map((unit) => (
              <Field key={unit} label={`${formatLabel(unit)} a day`}>
                <Input name={unit} type="number" min={0} placeholder="Policy's" />
              </Field>
            ))}
          </div>
          <Checkbox
            name="observeOnly"
            label="Observe only"
            hint="Its intents get a verdict. Nothing is reserved or sent."
          />
        </DialogForm>
      )}
    </Dialog>
  );
}
