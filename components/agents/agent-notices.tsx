import Link from "next/link";
import type { ReactNode } from "react";
import { formatList } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { RosterEntry } from "@/server/api/agents/roster";
import { formatId } from "@/server/mesh/ids";
import { agentPath, doubtWords } from "./wording";

/** What wants a person's attention among these agents. */
export function AgentNotices({ desk, agents }: { desk: string; agents: RosterEntry[] }): ReactNode {
  const asking = agents.filter(({ waiting }) => waiting.length > 0);
  const first = asking[0]?.waiting[0];
  const linkTo = (id: string): ReactNode => (
    <Link href={agentPath(desk, id)} className="font-medium underline">
      {id}
    </Link>
  );
  return (
    <>
      {first !== undefined && (
        <Notice>
          More autonomy for {formatList(asking.map(({ id }) => id))} waits for approval.{" "}
          <Link href={`/approvals?request=${formatId(desk, first)}`} className="font-medium underline">
            Open the request
          </Link>
        </Notice>
      )}
      {agents.map(
        ({ id, flagged, role }) =>
          flagged && (
            <Notice key={id} tone="warning">
              {linkTo(id)} is flagged for repeated violations, and is not promoted until a person has reviewed it.
              {agents.length > 1 && ` ${role}.`}
            </Notice>
          ),
      )}
      {agents.map(
        ({ id, doubt }) =>
          doubt && (
            <Notice key={id} tone="warning">
              The calibrator challenges any consensus that rests on {linkTo(id)}. {doubtWords(doubt)}
            </Notice>
          ),
      )}
    </>
  );
}
