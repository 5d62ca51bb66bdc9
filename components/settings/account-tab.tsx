"use client";

import { useMutation } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { enter } from "@/components/auth/enter";
import { NewPasswordField } from "@/components/auth/new-password-field";
import { usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { FactList } from "@/components/ui/facts";
import { Field, Input } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { RoleBadges } from "./role-badges";

export function AccountTab(): ReactNode {
  const { name, email, roles, clearance } = usePerson();
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Card>
        <CardHeader title="Profile" description="Your name and address are stored encrypted." />
        <FactList
          facts={{ Name: name, Email: email, Roles: <RoleBadges held={roles} />, Clearance: formatLabel(clearance) }}
        />
      </Card>
      <PasswordCard email={email} />
    </div>
  );
}

function PasswordCard({ email }: { email: string }): ReactNode {
  const changed = useSearchParams().get("password") === "changed";
  const change = useMutation(
    useTRPC().account.changePassword.mutationOptions({
      // The change ends every session, this one too.
      onSuccess: (_result, { password }) => enter(email, password, "/settings?tab=account&password=changed"),
    }),
  );
  return (
    <Card>
      <CardHeader title="Password" description="Changing it signs you out everywhere else." />
      <CardBody>
        <Form
          error={change.error}
          onSubmit={(values) =>
            change.mutate({ current: textOf(values, "current"), password: textOf(values, "password") })
          }
        >
          {changed && change.isIdle && <Notice tone="positive">Your password is changed.</Notice>}
          <input hidden readOnly autoComplete="username" value={email} />
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
          <NewPasswordField label="New password" />
          <Button
            type="submit"
            variant="primary"
            pending={change.isPending || change.isSuccess}
            className="justify-self-start"
          >
            Change password
          </Button>
        </Form>
      </CardBody>
    </Card>
  );
}
