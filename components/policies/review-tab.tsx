import { useQuery } from "@tanstack/react-query";
import { FilePen } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { EmptyState, Loaded } from "@/components/ui/states";
import { ChangeList } from "./change-list";
import { ImpactCard } from "./impact-card";
import { SignCard } from "./sign-card";
import { type Draft, isOpen, useWorkbench } from "./workbench";

function Review({ draft }: { draft: Draft }): ReactNode {
  const { standing } = useWorkbench();
  const base = useQuery(useTRPC().policies.version.queryOptions({ number: draft.base }));
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
      <div className="grid min-w-0 gap-4">
        <Card aria-label="Changes">
          <CardHeader
            title={`What changes from v${draft.base}`}
            description={draft.restores && `This rolls back to v${draft.restores}.`}
          />
          <Loaded query={base}>{({ files }) => <ChangeList before={files} after={draft.files} />}</Loaded>
        </Card>
        {isOpen(draft) && draft.base === standing.version && <ImpactCard key={draft.hash} draft={draft} />}
      </div>
      <SignCard draft={draft} />
    </div>
  );
}

export function ReviewTab(): ReactNode {
  const { draft, isEdited, isSaving, save, go } = useWorkbench();
  if (draft && !isEdited) return <Review key={draft.id} draft={draft} />;
  return isEdited ? (
    <EmptyState
      icon={FilePen}
      title="There are unsaved changes"
      description="A review is of saved content, so that both people sign the same thing."
    >
      <Button variant="primary" pending={isSaving} onClick={() => save()}>
        Save and review
      </Button>
    </EmptyState>
  ) : (
    <EmptyState
      icon={FilePen}
      title="No draft is open"
      description="Change a rule or a setting. You then see here what it would have done, and a second person publishes it."
    >
      <Button onClick={() => go({ tab: null })}>Go to the rules</Button>
    </EmptyState>
  );
}
