import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import { formatLabel } from "@/components/ui/format";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { can, PERMISSIONS, type Permission, ROLES } from "@/server/auth/roles";

export function RolesTab(): ReactNode {
  return (
    <Card>
      <CardHeader title="What each role may do" description="One person can hold several roles." />
      <Table>
        <thead>
          <tr>
            <HeadCell>Permission</HeadCell>
            {ROLES.map((role) => (
              <HeadCell key={role} className="text-center max-sm:px-1 sm:w-32">
                {formatLabel(role)}
              </HeadCell>
            ))}
          </tr>
        </thead>
        <tbody>
          {(Object.keys(PERMISSIONS) as Permission[]).map((permission) => (
            <Row key={permission}>
              <Cell className="whitespace-normal max-sm:pr-0">{PERMISSIONS[permission].to}</Cell>
              {ROLES.map((role) => (
                <Cell key={role}>
                  {can({ roles: [role] }, permission) ? (
                    <Check role="img" aria-label="Yes" className="mx-auto size-4 text-positive" />
                  ) : (
                    <Minus role="img" aria-label="No" className="mx-auto size-4 text-line-strong" />
                  )}
                </Cell>
              ))}
            </Row>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
