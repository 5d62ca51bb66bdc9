"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field, Input, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import type { ShownChannels } from "@/server/observability/notices/channels";
import type { EmailSettings } from "@/server/observability/notices/email";

function newSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(20)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function WebhookForm({ onSaved }: { onSaved: () => void }): ReactNode {
  const save = useMutation(useTRPC().notices.setWebhook.mutationOptions({ onSuccess: onSaved }));
  const [suggested] = useState(newSecret);
  return (
    <DialogForm
      action="Save"
      pending={save.isPending}
      error={save.error}
      onSubmit={(values) => save.mutate({ url: textOf(values, "url"), secret: textOf(values, "secret") })}
    >
      <Field label="Address">
        <Input name="url" type="url" placeholder="https://hooks.slack.com/services/…" autoComplete="off" required />
      </Field>
      <Field label="Signing secret" hint="Copy it now if your receiver checks signatures. Slack does not.">
        <Input name="secret" defaultValue={suggested} autoComplete="off" required className="font-mono" />
      </Field>
    </DialogForm>
  );
}

export function EmailForm({ stored, onSaved }: { stored: ShownChannels["email"]; onSaved: () => void }): ReactNode {
  const save = useMutation(useTRPC().notices.setEmail.mutationOptions({ onSuccess: onSaved }));
  function submit(values: FormData): void {
    const text = (name: string): string => textOf(values, name);
    save.mutate({
      host: text("host"),
      port: Number(text("port")),
      user: text("user"),
      password: text("password"),
      from: text("from"),
      security: text("security") as EmailSettings["security"],
      to: text("to")
        .split(/[\s,;]+/)
        .filter(Boolean),
    });
  }
  return (
    <DialogForm action="Save" pending={save.isPending} error={save.error} onSubmit={submit}>
      <Field label="Mail server">
        <Input name="host" defaultValue={stored?.host} placeholder="smtp.example.com" required />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Port">
          <Input name="port" type="number" min={1} max={65535} defaultValue={stored?.port ?? 587} required />
        </Field>
        <Field label="Security">
          <Select name="security" defaultValue={stored?.security}>
            <option value="starttls">STARTTLS</option>
            <option value="tls">TLS</option>
            <option value="none">None</option>
          </Select>
        </Field>
        <Field label="User">
          <Input name="user" defaultValue={stored?.user} placeholder="Optional" autoComplete="off" />
        </Field>
        <Field label="Password">
          <Input
            name="password"
            type="password"
            placeholder={stored?.user ? "Unchanged" : ""}
            autoComplete="new-password"
          />
        </Field>
      </div>
      <Field label="From">
        <Input name="from" type="email" defaultValue={stored?.from} required />
      </Field>
      <Field label="To" hint="One or more addresses, with commas between them.">
        <Input name="to" defaultValue={stored?.to.join(", ")} required />
      </Field>
    </DialogForm>
  );
}
