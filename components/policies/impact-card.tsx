import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useQueryState } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { useDesk } from "@/components/desks/desk-picker";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { JobProgress } from "@/components/jobs/job-progress";
import { useJob } from "@/components/jobs/use-job";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { optionsOf, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { toastError } from "@/components/ui/toaster";
import type { Impact } from "@/server/orchestrator/policies/impact";
import { ImpactReport } from "./impact-report";
import { type Draft, useWorkbench } from "./workbench";

function FullBacktest({ draft, desk }: { draft: Draft; desk?: string }): ReactNode {
  const { canEdit } = useWorkbench();
  const backtest = useMutation(useTRPC().policies.backtest.mutationOptions({ onError: toastError }));
  const job = useJob(backtest.data?.job);
  return (
    <div className="grid gap-3 border-t px-4 py-3">
      <div className="flex flex-wrap items-center gap-3">
        <p className="flex-1 basis-72 text-muted">
          Agents' later behaviour is not simulated: each order is judged as it was filed. Under the draft they would
          have sized and held otherwise, and votes and stances are not run again. A backtest shows all that.
        </p>
        {canEdit && desk && !backtest.data && (
          <Button pending={backtest.isPending} onClick={() => backtest.mutate({ draft: draft.id, desk })}>
            Backtest {desk} with the draft
          </Button>
        )}
      </div>
      <JobProgress job={job} label={`Running ${backtest.data?.desk}`} unit="days" />
      {job?.state === "done" && (
        <Notice tone="positive">
          The backtest has finished.{" "}
          <Link className="font-medium underline" href={`/?desk=${backtest.data?.desk}`}>
            Open {backtest.data?.desk}
          </Link>
        </Notice>
      )}
    </div>
  );
}

export function ImpactCard({ draft }: { draft: Draft }): ReactNode {
  const { canEdit, standing } = useWorkbench();
  const api = useTRPC().policies;
  const [desk, setDesk] = useQueryState("over");
  const { name: usualDesk, desks } = useDesk();
  const labelled = desk ?? desks.find(({ simulated }) => simulated)?.name;
  const latest = useQuery(api.preview.queryOptions({ draft: draft.id, hash: draft.hash, desk }));
  const { mutate: start, isPending } = useMutation(api.startPreview.mutationOptions({ onError: toastError }));
  const job = useJob<Impact>(latest.data?.id) ?? latest.data ?? undefined;

  // Whoever is to sign must see a result, so one that is withheld from them is made again at their own clearance.
  const isWithheld = job?.state === "done" && !job.result;
  const needsOne = canEdit && (latest.data === null || isWithheld);
  useEffect(() => {
    if (needsOne) start({ draft: draft.id, desk });
  }, [needsOne, start, draft.id, desk]);

  return (
    <Card aria-label="Impact">
      <CardHeader
        title="What it would have done"
        description={`Every past order, judged by v${draft.base} and by the draft.`}
      >
        {labelled && <SimulatedBadge desk={labelled} />}
        <Select aria-label="Orders of" value={desk ?? ""} onChange={({ target }) => setDesk(target.value || null)}>
          <option value="">Every desk</option>
          {optionsOf(standing.desks.map(({ name }) => name))}
        </Select>
        {canEdit && (
          <Button pending={isPending} disabled={job?.endedAt === null} onClick={() => start({ draft: draft.id, desk })}>
            Run again
          </Button>
        )}
      </CardHeader>
      <Loaded query={latest}>
        {() =>
          job?.result ? (
            <ImpactReport key={job.id} impact={job.result} />
          ) : (
            <CardBody className="min-h-20 text-muted">
              <JobProgress job={job} label="Replaying past orders" unit="orders" />
              {needsOne && "Starting…"}
              {!canEdit && !job && "Nobody has run this preview."}
              {!canEdit &&
                isWithheld &&
                "Somebody with a higher clearance ran this preview, so its result is withheld."}
            </CardBody>
          )
        }
      </Loaded>
      <FullBacktest key={desk} draft={draft} desk={desk ?? usualDesk} />
    </Card>
  );
}
