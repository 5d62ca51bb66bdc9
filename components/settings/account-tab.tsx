"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { startSession } from "@/components/auth/enter";
import { NewPasswordField } from "@/components/auth/new-password-field";
import { usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field, Input } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import { RoleBadges } from "./role-badges";

export function AccountTab(): ReactNode {
  const { name, email, roles, clearance } = usePerson();
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Card>
        <CardHeader title="Profile" description="Your name and address are stored encrypted." />
        <dl className="grid grid-cols-[5rem_minmax(0,1fr)] gap-3 break-words p-4 [&_dt]:text-muted">
          <dt>Name</dt>
          <dd>{name}</dd>
          <dt>Email</dt>
          <dd>{email}</dd>
          <dt>Roles</dt>
          <dd>
            <RoleBadges held={roles} />
          </dd>
          <dt>Clearance</dt>
          <dd>{formatLabel(clearance)}</dd>
        </dl>
      </Card>
      <PasswordCard email={email} />
    </div>
  );
}

function PasswordCard({ email }: { email: string }): ReactNode {
  const [timesChanged, setTimesChanged] = useState(0);
  const change = useMutation(
    useTRPC().account.changePassword.mutationOptions({
      async onSuccess(_result, { password }) {
        // The change ended every session, this one too.
        await startSession(email, password);
        setTimesChanged(timesChanged + 1);
        toast.success("Your password is changed.");
      },
    }),
  );
  return (
    <Card>
      <CardHeader title="Password" description="Changing it signs you out everywhere else." />
      <CardBody>
        <Form
          key={timesChanged}
          error={change.error}
          onSubmit={(values) =>
            change.mutate({ current: textOf(values, "current"), password: textOf(values, "password") })
          }
        >
          <input hidden readOnly autoComplete="username" value={email} />
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
          <NewPasswordField label="New password" />
          <Button type="submit" variant="primary" pending={change.isPending} className="justify-self-start">
            Change password
          </Button>
        </Form>
      </CardBody>
    </Card>
  );
}
