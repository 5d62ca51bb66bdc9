import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { formatLabel } from "@/components/ui/format";
import { can, PERMISSIONS, type Permission, ROLES } from "@/server/auth/roles";

const ROLE_COLUMNS = ROLES.map(
  (role): Column<Permission> => ({
    label: formatLabel(role),
    layout: "text-center max-sm:px-1 sm:w-32",
    cell: (permission) =>
      can({ roles: [role] }, permission) ? (
        <Check role="img" aria-label="Yes" className="mx-auto size-4 text-positive" />
      ) : (
        <Minus role="img" aria-label="No" className="mx-auto size-4 text-line-strong" />
      ),
  }),
);

export function RolesTab(): ReactNode {
  return (
    <Card>
      <CardHeader title="What each role may do" description="One person can hold several roles." />
      <DataTable
        rows={Object.keys(PERMISSIONS) as Permission[]}
        keyOf={String}
        columns={[
          {
            label: "Permission",
            className: "whitespace-normal max-sm:pr-0",
            cell: (permission) => PERMISSIONS[permission].to,
          },
          ...ROLE_COLUMNS,
        ]}
      />
    </Card>
  );
}
