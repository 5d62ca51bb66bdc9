"use client";

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import { type AgentTerms, OPEN_SPACES, SCOPE_NAMES, SCOPES } from "@/server/agents/outside/terms";
import { CLASSIFICATIONS } from "@/server/mesh/classification";

const BUDGETS = ["intents", "tokens", "dollars"] as const;

function optionsOf(values: readonly string[]): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {formatLabel(value)}
    </option>
  ));
}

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
  const [open, setOpen] = useState(false);
  const register = useMutation(useTRPC().outsideAgents.register.mutationOptions());
  const issued = register.data;
  function submit(values: FormData): void {
    const [name, owner, desk] = [textOf(values, "name"), textOf(values, "owner"), textOf(values, "desk")];
    register.mutate({ name, owner, desk, ...termsOf(values) });
  }
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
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
        <Form onSubmit={submit} error={register.error}>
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
              <Select name="desk">
                {desks.map((desk) => (
                  <option key={desk}>{desk}</option>
                ))}
              </Select>
            </Field>
            <Field label="Space">
              <Select name="space" defaultValue="portfolio">
                {optionsOf(OPEN_SPACES)}
              </Select>
            </Field>
            <Field label="Clearance">
              <Select name="clearance" defaultValue="confidential">
                {optionsOf(CLASSIFICATIONS)}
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
          <DialogActions>
            <Button type="submit" variant="primary" pending={register.isPending}>
              Create token
            </Button>
          </DialogActions>
        </Form>
      )}
    </Dialog>
  );
}
