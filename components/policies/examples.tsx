import { CircleCheck, CircleX, Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FACTS } from "@/server/governance/policy/facts";
import type { Policy, PolicyTest } from "@/server/governance/policy/policy";
import { type CheckedFile, failuresIn } from "./checked-file";
import { ExampleDialog } from "./example-dialog";
import { VerdictBadge } from "./verdict-badge";
import { capitalised, formatFact } from "./wording";
import { useWorkbench } from "./workbench";

/** With more than this, only the failing ones are listed at first. */
const ALWAYS_SHOWN = 5;

function describeFacts({ facts }: PolicyTest): string {
  const stated = Object.entries(facts).map(
    ([path, value]) => `${FACTS.get(path)?.label}: ${formatFact(value, FACTS.get(path)?.unit)}`,
  );
  return capitalised(stated.join("; "));
}

export function Examples({ file, policy }: { file: CheckedFile; policy: Policy }): ReactNode {
  const { canEdit } = useWorkbench();
  const [showAll, setShowAll] = useState(false);
  const [total, failures] = [file.results.length, failuresIn([file])];
  const rows = policy.tests
    .map((test, index) => ({ test, index, failure: file.results[index]?.message }))
    .filter(({ failure }) => failure || showAll || total <= ALWAYS_SHOWN);
  return (
    <div className="px-4 py-2">
      <div className="flex min-h-8 flex-wrap items-center gap-2">
        <h3 className="font-medium">Examples</h3>
        {total === 0 ? (
          <Badge>None yet</Badge>
        ) : (
          <Badge tone={failures > 0 ? "negative" : "positive"}>
            {total - failures} of {total} pass
          </Badge>
        )}
        {total > ALWAYS_SHOWN && (
          <button type="button" className="link text-xs" onClick={() => setShowAll(!showAll)}>
            {showAll ? "Show fewer" : "Show all"}
          </button>
        )}
        {canEdit && (
          <ExampleDialog
            file={file}
            policy={policy}
            trigger={
              <Button size="sm" variant="ghost" className="ml-auto">
                <Plus /> Add an example
              </Button>
            }
          />
        )}
      </div>
      <ul>
        {rows.map(({ test, index, failure }) => (
          <li key={index} className="flex items-center gap-2 py-1.5">
            {failure ? (
              <CircleX aria-label="Fails" className="size-4 shrink-0 text-negative" />
            ) : (
              <CircleCheck aria-label="Passes" className="size-4 shrink-0 text-positive" />
            )}
            <div className="min-w-0 flex-1 break-words">
              <p>{test.name}</p>
              <p className="text-faint text-xs">{describeFacts(test)}</p>
              {failure && <p className="text-negative text-xs">{failure}</p>}
            </div>
            <VerdictBadge verdict={test.expect} approvers={test.approvers} />
            {canEdit && (
              <ExampleDialog
                file={file}
                policy={policy}
                index={index}
                trigger={
                  <Button variant="ghost" size="icon" aria-label={`Edit “${test.name}”`}>
                    <Pencil />
                  </Button>
                }
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
