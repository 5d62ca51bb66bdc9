import type { ReactNode } from "react";
import { Checkbox, Field, optionsOf, Select } from "@/components/ui/field";
import { formatLabel } from "@/components/ui/format";
import { ROLES, type Role } from "@/server/auth/roles";
import { CLASSIFICATIONS, type Classification } from "@/server/mesh/classification";

const PURPOSES: Record<Role, string> = {
  reviewer: "Reads the console and exports the audit log.",
  operator: "Approves trades and runs desks. Takes a second person.",
  compliance: "Writes and publishes policies. Takes a second person.",
  admin: "Manages people. Takes a second person.",
};

interface AccessValues {
  roles: Role[];
  clearance: Classification;
}

export function AccessFields({ roles, clearance }: AccessValues): ReactNode {
  return (
    <>
      <fieldset className="grid gap-2.5">
        <legend className="mb-2 font-medium">Roles</legend>
        {ROLES.map((role) => (
          <Checkbox
            key={role}
            name="roles"
            value={role}
            label={formatLabel(role)}
            hint={PURPOSES[role]}
            defaultChecked={roles.includes(role)}
          />
        ))}
      </fieldset>
      <Field label="Clearance" hint="Events classified above it are withheld.">
        <Select name="clearance" defaultValue={clearance}>
          {optionsOf(CLASSIFICATIONS, formatLabel)}
        </Select>
      </Field>
    </>
  );
}

export function accessOf(values: FormData): AccessValues {
  return { roles: values.getAll("roles") as Role[], clearance: values.get("clearance") as Classification };
}
