"use client";

import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { MIN_PASSWORD_LENGTH } from "@/server/auth/defaults";

export function NewPasswordField({ label }: { label: string }): ReactNode {
  const [shown, setShown] = useState(false);
  return (
    <div className="relative">
      <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
        <Input
          name="password"
          type={shown ? "text" : "password"}
          autoComplete="new-password"
          minLength={MIN_PASSWORD_LENGTH}
          required
          className="pr-8"
        />
      </Field>
      <Button
        variant="ghost"
        size="icon"
        aria-label="Show what I type"
        aria-pressed={shown}
        onClick={() => setShown(!shown)}
        className="absolute top-6.5 right-0 hover:bg-transparent"
      >
        {shown ? <EyeOff /> : <Eye />}
      </Button>
    </div>
  );
}
