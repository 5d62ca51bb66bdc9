"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { ControlInForce } from "@/server/api/halts/in-force";
import { describeScope } from "@/server/governance/controls/scope";
import { HaltReport } from "./halt-report";
import { AskToResume, CountersignResume } from "./resume-form";

const SHOWN_AT_FIRST = 2;
/** For when the live stream is down. */
const POLL_MS = 15_000;

function ControlNotice({ control, selfApproval }: { control: ControlInForce; selfApproval: boolean }): ReactNode {
  const { id, mode, by, reason, imposedAt, resume } = control;
  const isMine = usePerson().id === resume?.by.id;
  const action = !useCan("resume") || isMine ? "Details" : resume ? "Countersign…" : "Resume…";
  const origin = (
    <>
      By {by ?? "a rule"} on <Time value={imposedAt} />
      {reason ? `: ${reason}` : "."}
    </>
  );
  const dialog = (
    <Dialog
      title={describeScope(control)}
      description={<span className="break-words">{origin}</span>}
      trigger={
        <button type="button" className="shrink-0 font-medium underline underline-offset-2">
          {action}
        </button>
      }
    >
      <HaltReport control={id} />
      <div className="mt-4 border-t pt-4">
        {resume ? <CountersignResume id={id} resume={resume} /> : <AskToResume id={id} selfApproval={selfApproval} />}
      </div>
    </Dialog>
  );
  return (
    <Notice tone={mode === "halt" ? "negative" : "warning"} action={dialog}>
      <p className="line-clamp-2 md:line-clamp-1">
        <strong className="font-semibold">{describeScope(control)}.</strong>{" "}
        {resume ? `${resume.by.name} asks to resume.` : origin}
      </p>
    </Notice>
  );
}

export function ControlsBanner(): ReactNode {
  const { data } = useQuery(
    useTRPC().halts.inForce.queryOptions(undefined, { meta: { live: true }, refetchInterval: POLL_MS }),
  );
  const [showAll, setShowAll] = useState(false);
  if (!data?.controls.length) return null;
  const shown = showAll ? data.controls : data.controls.slice(0, SHOWN_AT_FIRST);
  const hidden = data.controls.length - shown.length;
  return (
    <section aria-label="Halts in force" className="grid gap-1.5">
      {shown.map((control) => (
        <ControlNotice key={control.id} control={control} selfApproval={data.selfApproval} />
      ))}
      {hidden > 0 && (
        <button type="button" className="link justify-self-start text-xs" onClick={() => setShowAll(true)}>
          Show {hidden} more in force
        </button>
      )}
    </section>
  );
}
