import { FileCode, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { explainRule } from "@/server/governance/policy/explain";
import { describeScope, levelOfScope } from "@/server/governance/policy/scope";
import type { Firings } from "@/server/orchestrator/policies/past";
import type { CheckedFile } from "./checked-file";
import { EditRuleDialog } from "./edit-rule-dialog";
import { Examples } from "./examples";
import { RuleFirings } from "./rule-firings";
import { SymbolList } from "./symbol-list";
import { VerdictBadge } from "./verdict-badge";
import { capitalised } from "./wording";
import { useWorkbench } from "./workbench";

interface FileCardProps {
  file: CheckedFile;
  isNew: boolean;
  firings?: Firings;
}

export function FileCard({ file, isNew, firings }: FileCardProps): ReactNode {
  const { selected, files, canEdit, go, write } = useWorkbench();
  // Half a keystroke makes a file invalid, and its reading should not flicker away meanwhile.
  const [lastValid, setLastValid] = useState(file);
  if (file.policy && file !== lastValid) setLastValid(file);
  const { name } = file;
  const { policy } = lastValid;
  const settings = Object.keys(policy?.settings ?? {}).length;

  const title = (
    <span className="flex flex-wrap items-center gap-2">
      {policy ? capitalised(describeScope(policy.scope)) : "Unreadable file"}
      {policy && <Badge>{capitalised(levelOfScope(policy.scope))}</Badge>}
      {isNew && <Badge tone="accent">New</Badge>}
    </span>
  );
  return (
    <Card aria-label={`${name}.yaml`} className={cn(name === selected && "border-line-strong")}>
      <CardHeader title={title}>
        <Button
          size="sm"
          variant="ghost"
          aria-pressed={name === selected}
          className="font-mono aria-pressed:text-accent"
          onClick={() => go({ file: name })}
        >
          <FileCode /> {name}.yaml
        </Button>
        {canEdit && files.length > 1 && (
          <Button size="sm" variant="ghost" aria-label={`Remove ${name}.yaml`} onClick={() => write({ [name]: null })}>
            <Trash2 />
          </Button>
        )}
      </CardHeader>
      {!file.policy && (
        <Notice tone="negative" className="rounded-none">
          {file.problems.find(({ severity }) => severity === "error")?.message}
        </Notice>
      )}
      {policy && (
        <div inert={!file.policy} className={cn("divide-y", !file.policy && "opacity-50")}>
          {policy.rules.map((rule, index) => (
            <div
              key={rule.id}
              data-rule={rule.id}
              className="flex flex-wrap items-center justify-end gap-x-2 px-4 py-2.5"
            >
              <div className="min-w-0 flex-1 basis-64">
                <p className="break-words">{explainRule(rule)}</p>
                <p className="mt-1 flex flex-wrap items-center gap-2 text-faint text-xs">
                  <VerdictBadge verdict={rule.effect} approvers={rule.approvers} />
                  {rule.shadow && <Badge>Shadow</Badge>}
                  <button
                    type="button"
                    title="Show it in the YAML"
                    className="font-mono hover:text-accent hover:underline"
                    onClick={() => go({ file: name, rule: rule.id })}
                  >
                    {rule.id}
                  </button>
                </p>
              </div>
              {firings && <RuleFirings rule={rule.id} firings={firings} />}
              {canEdit && <EditRuleDialog file={lastValid} policy={policy} rule={rule} index={index} />}
            </div>
          ))}
          {[...policy.lists].map(([list, symbols]) => (
            <SymbolList key={list} file={lastValid} name={list} symbols={symbols} />
          ))}
          {settings > 0 && (
            <p className="px-4 py-2.5 text-muted">
              It also gives{" "}
              <button type="button" className="link" onClick={() => go({ tab: "settings" })}>
                {formatCount(settings, "setting")}
              </button>
              .
            </p>
          )}
          <Examples file={lastValid} policy={policy} />
        </div>
      )}
    </Card>
  );
}
