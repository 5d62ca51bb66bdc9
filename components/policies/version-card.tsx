import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { toastError } from "@/components/ui/toaster";
import { explainRule } from "@/server/governance/policy/explain";
import { describeScope } from "@/server/governance/policy/scope";
import { describeValue, specOf } from "@/server/governance/policy/settings";
import { ChangeList } from "./change-list";
import { policiesOf } from "./checked-file";
import { ExportButton } from "./transfer";
import { capitalised } from "./wording";
import { useWorkbench } from "./workbench";

type Version = Outputs["policies"]["version"];

function Story({ version }: { version: Version }): ReactNode {
  const { number, files, note, author, authorName, approverName, selfApproved, restores, publishedAt } = version;
  const { standing, go } = useWorkbench();
  const api = useTRPC().policies;
  const previous = useQuery(api.version.queryOptions(number > 1 ? { number: number - 1 } : skipToken));
  const rollBack = useMutation(
    api.rollBack.mutationOptions({ onError: toastError, onSuccess: ({ id }) => go({ draft: id, tab: "review" }) }),
  );
  const mayRollBack = useCan("policy.edit") && number !== standing.version;
  const description = (
    <>
      Published <Time value={publishedAt} />.{" "}
      {author ? `Written by ${authorName}, approved by ${approverName}.` : "The rules that this install began with."}
    </>
  );
  return (
    <Card aria-label={`Version ${number}`}>
      <CardHeader title={`v${number}${restores ? `, a rollback to v${restores}` : ""}`} description={description}>
        {selfApproved && <Badge tone="warning">Self-approved</Badge>}
        <ExportButton files={files} label={`v${number}`} />
        {mayRollBack && (
          <Button pending={rollBack.isPending} onClick={() => rollBack.mutate({ to: number })}>
            <Undo2 /> Roll back to v{number}
          </Button>
        )}
      </CardHeader>
      {note && <p className="whitespace-pre-wrap break-words border-b px-4 py-3">{note}</p>}
      {number > 1 && <Loaded query={previous}>{(before) => <ChangeList before={before.files} after={files} />}</Loaded>}
    </Card>
  );
}

function Contents({ version: { number, files } }: { version: Version }): ReactNode {
  return (
    <Card aria-label={`Rules of version ${number}`}>
      <CardHeader title={`All the rules of v${number}`} />
      {policiesOf(files).map(({ name, scope, rules, lists, settings }) => (
        <div key={name}>
          <h3 className="bg-subtle px-4 py-1.5 font-medium text-muted text-xs">
            {capitalised(describeScope(scope))}, in {name}.yaml
          </h3>
          <ul className="grid gap-1.5 break-words px-4 py-3">
            {rules.map((rule) => (
              <li key={rule.id}>
                {explainRule(rule)} <span className="inline-block font-mono text-faint text-xs">{rule.id}</span>
              </li>
            ))}
            {[...lists].map(([list, symbols]) => (
              <li key={list} className="text-muted">
                The {list} list: {symbols.join(", ") || "empty"}
              </li>
            ))}
            {Object.entries(settings).map(([key, value]) => (
              <li key={key} className="text-muted">
                {specOf(key)?.label}: {describeValue(specOf(key), value)}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </Card>
  );
}

export function VersionCard({ number }: { number: number }): ReactNode {
  return (
    <Loaded query={useQuery(useTRPC().policies.version.queryOptions({ number }))}>
      {(version) => (
        <div className="grid min-w-0 gap-4">
          <Story version={version} />
          <Contents version={version} />
        </div>
      )}
    </Loaded>
  );
}
