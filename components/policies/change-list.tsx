import { type ReactNode, useMemo } from "react";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Tone } from "@/components/ui/tone";
import { type Change, changesBetween, type Direction, enforcesNothing } from "@/server/governance/policy/changes";
import type { PolicyFile } from "@/server/governance/policy/policy";
import { describeScope } from "@/server/governance/policy/scope";
import { policiesOf } from "./checked-file";
import { TextDiff } from "./text-diff";
import { capitalised } from "./wording";

const DIRECTIONS: Record<Direction, { tone: Tone; children: string }> = {
  looser: { tone: "negative", children: "Loosens" },
  unclear: { tone: "warning", children: "May loosen" },
  tighter: { tone: "positive", children: "Tightens" },
  neutral: { tone: "neutral", children: "No effect" },
};

function ChangeRow({
  change: { kind, name, file, direction, before, after },
  scope,
}: {
  change: Change;
  scope: string;
}): ReactNode {
  const isReplaced = before && after && kind !== "list" && kind !== "examples";
  return (
    <li className="flex items-start gap-3 px-4 py-2.5">
      <div className="min-w-0 flex-1 break-words">
        {before && (
          <p className="text-muted">
            {isReplaced ? "Was" : "Removed"}: <del>{before}</del>
          </p>
        )}
        {after && (
          <p>
            <span className="text-muted">{isReplaced ? "Now" : "Added"}:</span> {after}
          </p>
        )}
        <p className="text-faint text-xs">
          {capitalised(kind)} {name !== kind && <span className="font-mono">{name}</span>} in {file}.yaml, for {scope}
        </p>
      </div>
      <Badge {...DIRECTIONS[direction]} />
    </li>
  );
}

/** What differs between two sets of files: in plain English with what loosens first, and then line by line. */
export function ChangeList({ before, after }: { before: PolicyFile[]; after: PolicyFile[] }): ReactNode {
  const [was, is] = [policiesOf(before), policiesOf(after)];
  const changes = useMemo(() => changesBetween(policiesOf(before), policiesOf(after)), [before, after]);
  const loosening = changes.filter(({ direction }) => direction === "looser").length;
  const sourceIn = (files: PolicyFile[], name: string): string =>
    files.find((file) => file.name === name)?.source ?? "";
  const edited = [...new Set([...before, ...after].map(({ name }) => name))].filter(
    (name) => sourceIn(before, name) !== sourceIn(after, name),
  );
  return (
    <div className="divide-y">
      {enforcesNothing(is) && (
        <Notice tone="negative" className="rounded-none">
          No rule is left in force. Desks would trade with no limit on size, exposure or loss.
        </Notice>
      )}
      {loosening > 0 && (
        <Notice tone="warning" className="rounded-none">
          {loosening === 1 ? "One change loosens" : `${loosening} changes loosen`} the policy.
        </Notice>
      )}
      <ul className="divide-y">
        {changes.length === 0 && <li className="px-4 py-3 text-muted">No rule, list or setting differs.</li>}
        {changes.map((change) => (
          <ChangeRow
            key={`${change.file} ${change.kind} ${change.name}`}
            change={change}
            scope={describeScope([...is, ...was].find(({ name }) => name === change.file)?.scope ?? {})}
          />
        ))}
      </ul>
      {edited.map((name) => (
        <TextDiff key={name} name={name} before={sourceIn(before, name)} after={sourceIn(after, name)} />
      ))}
    </div>
  );
}
