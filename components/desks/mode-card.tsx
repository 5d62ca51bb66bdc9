"use client";

import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC, useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ActDialog } from "@/components/ui/dialog-form";
import { Notice } from "@/components/ui/notice";
import { toastError } from "@/components/ui/toaster";
import type { Mode } from "@/server/governance/gates/mode";
import { type Desk, MODES } from "./desk";

/** From tightest to loosest. */
const ORDER = Object.keys(MODES) as Mode[];

function ModeRequest({
  desk,
  request: { mode, by, name },
}: {
  desk: string;
  request: NonNullable<Desk["modeRequest"]>;
}): ReactNode {
  const answer = useMutation(useTRPC().manageDesks.answerMode.mutationOptions({ onError: toastError }));
  const isMine = usePerson().id === by;
  return (
    <Notice tone="warning">
      {isMine ? "You" : name} asked for {mode} mode. It waits for a second person.
      {useCan("mode.countersign") && (
        <fieldset disabled={answer.isPending} className="mt-2 flex gap-2 text-ink">
          {!isMine && (
            <Button size="sm" variant="primary" onClick={() => answer.mutate({ desk, mode, agrees: true })}>
              Countersign
            </Button>
          )}
          <Button size="sm" onClick={() => answer.mutate({ desk, mode, agrees: false })}>
            {isMine ? "Withdraw" : "Decline"}
          </Button>
        </fieldset>
      )}
    </Notice>
  );
}

function ConfirmMode({ desk, mode, onClose }: { desk: Desk; mode: Mode; onClose(): void }): ReactNode {
  const { manageDesks } = useTRPCClient();
  const loosens = ORDER.indexOf(mode) > ORDER.indexOf(desk.mode);
  const rule = loosens
    ? "That is looser than now, so it takes a second person, unless you are the only approver there has been."
    : "It takes effect at once. Orders already at the broker stay there, and going back takes a second person.";

  async function change(): Promise<void> {
    const outcome = await manageDesks.setMode.mutate({ desk: desk.name, mode });
    toast.success(outcome === "set" ? `${desk.name} is now in ${mode} mode.` : "The change waits for a second person.");
  }

  return (
    <ActDialog
      title={`Put ${desk.name} in ${mode} mode?`}
      description={`${MODES[mode].meaning} ${rule}`}
      action="Change mode"
      act={change}
      onClose={onClose}
    />
  );
}

export function ModeCard({ desk }: { desk: Desk }): ReactNode {
  const [wanted, want] = useState<Mode>();
  return (
    <Card aria-label="Execution mode" className="flex flex-col justify-between gap-3 p-4">
      <div>
        <h2 className="font-semibold">Execution mode</h2>
        <p className="text-muted">{MODES[desk.mode].meaning}</p>
      </div>
      {desk.modeRequest && <ModeRequest desk={desk.name} request={desk.modeRequest} />}
      <fieldset disabled={!useCan("desk.manage")} className="flex flex-wrap gap-2">
        {ORDER.map((mode) => (
          <Button
            key={mode}
            aria-pressed={mode === desk.mode}
            className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
            onClick={() => mode !== desk.mode && want(mode)}
          >
            {mode === desk.mode && <Check />}
            {MODES[mode].label}
          </Button>
        ))}
      </fieldset>
      {wanted && <ConfirmMode desk={desk} mode={wanted} onClose={() => want(undefined)} />}
    </Card>
  );
}
