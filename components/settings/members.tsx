import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useCan, usePerson } from "@/components/shell/person";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { DataTable } from "@/components/ui/data-table";
import { Input } from "@/components/ui/field";
import { formatLabel } from "@/components/ui/format";
import { Pager } from "@/components/ui/pager";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Member } from "@/server/auth/directory";
import { offsetOf, PAGE_SIZE } from "@/server/platform/paging";
import type { IssuedLink } from "./link-dialog";
import { MemberMenu } from "./member-menu";
import { RoleBadges } from "./role-badges";

const PLACE = { person: parseAsString.withDefault(""), page: parseAsInteger.withDefault(1) };

/** Names are encrypted, so the database can neither search nor page them. */
export function Members({ people, onLink }: { people: Member[]; onLink: (link: IssuedLink) => void }): ReactNode {
  const manages = useCan("people.manage");
  const [{ person, page }, go] = useQueryStates(PLACE);
  const wanted = person.trim().toLowerCase();
  const found = people.filter(({ name, email, roles }) => `${name} ${email} ${roles}`.toLowerCase().includes(wanted));
  const offset = offsetOf(page, found.length);
  const rows = found.slice(offset, offset + PAGE_SIZE);
  return (
    <>
      {(people.length > PAGE_SIZE || person) && (
        <div className="border-b p-3">
          <Input
            type="search"
            aria-label="Find a person"
            placeholder="Name, address or role"
            className="sm:w-64"
            value={person}
            onChange={({ target }) => go({ person: target.value, page: null })}
          />
        </div>
      )}
      {found.length === 0 ? (
        <EmptyState title="Nobody matches" />
      ) : (
        <DataTable
          rows={rows}
          keyOf={({ id }) => id}
          columns={[
            { label: "Person", cell: (member) => <Identity member={member} /> },
            {
              label: "Roles",
              layout: "max-sm:px-0",
              cell: ({ roles, pendingRoles }) => <RoleBadges held={roles} pending={pendingRoles} />,
            },
            { label: "Clearance", layout: "max-sm:hidden", cell: ({ clearance }) => formatLabel(clearance) },
            {
              label: "Joined",
              layout: "max-lg:hidden",
              className: "text-muted",
              cell: ({ joinedAt }) => (joinedAt ? <Time value={joinedAt} show="date" /> : "Not yet"),
            },
            manages && {
              label: "Actions",
              heading: null,
              layout: "w-0 pr-2! pl-0",
              cell: (member) => <MemberMenu member={member} onLink={onLink} />,
            },
          ]}
        />
      )}
      <Pager page={{ rows, offset, size: PAGE_SIZE, total: found.length }} onPage={(next) => go({ page: next })} />
    </>
  );
}

function Identity({ member }: { member: Member }): ReactNode {
  const me = usePerson();
  return (
    <div className="flex items-center gap-2.5">
      <Avatar name={member.name} className="max-sm:hidden" />
      <div className="max-w-36 sm:max-w-64">
        <p className="flex items-center gap-1.5 font-medium">
          <span className="truncate">{member.name}</span>
          {member.id === me.id && <Badge tone="accent">You</Badge>}
          {!member.joinedAt && <Badge>Invited</Badge>}
        </p>
        <p className="truncate text-faint text-xs normal-nums">{member.email}</p>
      </div>
    </div>
  );
}
