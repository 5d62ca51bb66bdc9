import { ArrowRight } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import { failuresIn } from "./checked-file";
import { type Draft, useWorkbench } from "./workbench";

const STATES: Record<Draft["state"], { tone: Tone; children: string }> = {
  editing: { tone: "neutral", children: "Being written" },
  "in-review": { tone: "warning", children: "Waits for review" },
  approved: { tone: "positive", children: "Approved" },
  published: { tone: "positive", children: "Published" },
  discarded: { tone: "neutral", children: "Discarded" },
};

export function OpenDrafts(): ReactNode {
  const { standing, draft: open, go } = useWorkbench();
  if (open || standing.drafts.length === 0) return null;
  return (
    <Card aria-label="Open drafts" className="max-h-48 divide-y overflow-y-auto">
      {standing.drafts.map(({ id, state, authorName, note, savedAt }) => (
        <div key={id} className="flex items-center gap-3 px-4 py-2">
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3">
            <span className="font-medium">Draft {id}</span>
            <Badge {...STATES[state]} />
            <span className="min-w-0 truncate text-muted">
              {authorName}, <Time value={savedAt} />
              {note && `: ${note}`}
            </span>
          </div>
          <Button size="sm" onClick={() => go({ draft: id, tab: state === "editing" ? null : "review" })}>
            {state === "editing" ? "Open" : "Review"} draft {id}
          </Button>
        </div>
      ))}
    </Card>
  );
}

/** Stays in view for as long as the screen shows anything but the rules in force. */
export function DraftBar(): ReactNode {
  const { draft, checked, isEdited, isSaving, save, revert, go } = useWorkbench();
  const [tab] = useQueryState("tab");
  if (!draft && !isEdited) return null;
  const invalid = checked.find(({ policy }) => !policy);
  const failures = failuresIn(checked);
  return (
    <section
      aria-label="Draft"
      className="popover sticky bottom-4 z-20! mt-auto flex flex-wrap items-center gap-2 px-4 py-2.5"
    >
      <div className="flex flex-1 basis-64 flex-wrap items-center gap-2">
        <span className="font-semibold">{draft ? `Draft ${draft.id}` : "New draft"}</span>
        {isEdited || !draft ? <Badge tone="accent">Unsaved changes</Badge> : <Badge {...STATES[draft.state]} />}
        {invalid && <Badge tone="negative">Errors in {invalid.name}.yaml</Badge>}
        {failures > 0 && <Badge tone="negative">{formatCount(failures, "failing example")}</Badge>}
        <span className="text-muted max-sm:hidden">
          {isEdited && draft?.approver ? "Saving voids its approval." : draft?.state !== "published" && "Not in force."}
        </span>
      </div>
      {isEdited ? (
        <>
          <Button variant="ghost" onClick={revert}>
            Undo all
          </Button>
          <Button disabled={isSaving} onClick={() => save()}>
            Save draft
          </Button>
        </>
      ) : (
        <Button variant="ghost" onClick={() => go({ draft: null, tab: null })}>
          Close draft
        </Button>
      )}
      {(isEdited || tab !== "review") && (
        <Button
          variant="primary"
          pending={isSaving}
          onClick={() => (isEdited ? save("review") : go({ tab: "review" }))}
        >
          Preview impact <ArrowRight />
        </Button>
      )}
    </section>
  );
}
