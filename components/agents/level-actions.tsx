"use client";

import { range } from "d3";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useCan } from "@/components/shell/person";
import { useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { ActDialog } from "@/components/ui/dialog-form";
import { Field, Input, optionsOf, Select, Textarea } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import type { RosterEntry } from "@/server/api/agents/roster";
import { levelName, POWERS, SHADOW } from "@/server/governance/trust/level-names";

interface ActProps {
  label: string;
  agent: string;
  description: string;
  /** It takes authority away, and so needs no reason. */
  restrains?: boolean;
  /** Resolves to what to tell the person. */
  act(values: FormData): Promise<string>;
  children?: ReactNode;
}

function Act({ label, agent, description, restrains = false, act, children }: ActProps): ReactNode {
  return (
    <ActDialog
      title={`${label}: ${agent}`}
      description={description}
      trigger={<Button>{label}</Button>}
      action={label}
      danger={restrains}
      act={async (values) => toast.success(await act(values))}
    >
      {children}
      <Field label={restrains ? "Reason (optional)" : "Reason"}>
        <Textarea name="reason" required={!restrains} maxLength={1_000} />
      </Field>
    </ActDialog>
  );
}

export function LevelActions({ desk, agent: entry }: { desk: string; agent: RosterEntry }): ReactNode {
  const { id: agent, level, earned, granted, flagged, ceiling, grantDaysLeft } = entry;
  // A grant that ends can be renewed.
  const grantable = range(grantDaysLeft === null ? level + 1 : level, ceiling + 1);
  const { agents } = useTRPCClient();
  const [mayDemote, mayReview, mayGrant] = [useCan("demote"), useCan("agents.review"), useCan("approve")];
  const input = (values: FormData): { desk: string; agent: string; reason: string } => ({
    desk,
    agent,
    reason: textOf(values, "reason"),
  });

  async function grant(values: FormData): Promise<string> {
    const terms = { level: Number(values.get("level")), days: Number(values.get("days")) };
    const { isGranted } = await agents.grant.mutate({ ...input(values), ...terms });
    return isGranted ? "Granted, and stamped self-approved." : "The grant waits in the queue for a second person.";
  }

  return (
    <>
      {mayReview && flagged && (
        <Act
          label="Mark reviewed"
          agent={agent}
          description="This clears the flag, so that it can be put up for promotion again. Its level stays."
          act={(values) => agents.clearFlag.mutate(input(values)).then(() => "The flag is cleared.")}
        />
      )}
      {mayGrant && grantable.length > 0 && (
        <Act
          label="Grant a level"
          agent={agent}
          description="A grant lasts for a time, shows as not earned, and takes a second person."
          act={grant}
        >
          <Field label="Level">
            <Select name="level">{optionsOf(grantable, (to) => `${levelName(to)}: ${POWERS[to]}`)}</Select>
          </Field>
          <Field label="Trading days">
            <Input name="days" type="number" defaultValue={20} required />
          </Field>
        </Act>
      )}
      {mayDemote && granted && (
        <Act
          restrains
          label="Revoke grant"
          agent={agent}
          description={`It returns at once to ${levelName(earned)}, the level that it has earned.`}
          act={(values) => agents.revoke.mutate(input(values)).then(() => "The grant is revoked.")}
        />
      )}
      {mayDemote && level > SHADOW && (
        <Act
          restrains
          label="Demote"
          agent={agent}
          description={`It drops at once to ${levelName(level - 1)}, where it may ${POWERS[level - 1]}.`}
          act={(values) => agents.demote.mutate(input(values)).then(() => `${agent} is demoted.`)}
        />
      )}
    </>
  );
}
