"use client";

import { useQuery } from "@tanstack/react-query";
import { KeyRound, Link2, Stamp, Unlink2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Checkbox } from "@/components/ui/field";
import { formatLabel } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { SAMPLE_LOG_SIZE, TAMPERINGS } from "@/server/orchestrator/explorer/names";
import type { Tampered, TamperTrial } from "@/server/orchestrator/explorer/sandbox/tamper";
import { Choice, Controls, Outcome, REPEATABLE, Stage, useTrial } from "./bench";

const DEEDS: Record<TamperTrial["tampering"], string> = {
  none: "Leave the log alone",
  edit: "Edit an entry",
  delete: "Delete an entry",
  swap: "Swap it with its neighbour",
  cut: "Cut off the tail from there",
  rewrite: "Edit, and redo later hashes",
};

const ENTRIES = Array.from({ length: SAMPLE_LOG_SIZE }, (_, index) => index);

function Hash({ label, hash, isWrong = false }: { label: string; hash: string | null; isWrong?: boolean }): ReactNode {
  return (
    <span
      className={cn(
        "flex justify-between gap-2 text-[11px] leading-4",
        isWrong ? "font-semibold text-negative" : "text-muted",
      )}
    >
      {label}
      <span className="font-mono">{hash?.slice(0, 5) ?? "none"}</span>
    </span>
  );
}

function Chain({ entries }: Tampered): ReactNode {
  const isCutAt = (place: number): boolean =>
    place < entries.length && entries[place]?.prev !== (entries[place - 1]?.hash ?? null);
  return (
    <ol
      aria-label="The chain"
      className="grid min-h-36 @2xl:grid-cols-6 @md:grid-cols-3 grid-cols-2 items-start gap-y-3 pt-2 pb-5"
    >
      {entries.map(({ index, kind, says, hash, prev, isChanged }, place) => (
        <li
          key={index}
          className={cn(
            "flex items-center transition-transform duration-300",
            entries.some((_, before) => before <= place && isCutAt(before)) && "translate-y-4 rotate-2",
          )}
        >
          {isCutAt(place) ? (
            <Unlink2 role="img" aria-label="Broken link" className="size-6 shrink-0 -rotate-12 text-negative" />
          ) : (
            <Link2 className={cn("size-6 shrink-0 text-positive", place === 0 && "invisible")} />
          )}
          <div
            className={cn(
              "min-w-0 flex-1 rounded-lg border p-2 shadow-xs",
              isChanged ? "border-warning bg-warning-soft" : "border-line-strong bg-raised",
            )}
          >
            <p className="text-[11px] text-muted">
              {index} · {formatLabel(kind)}
            </p>
            <p className="mb-1.5 h-10 border-b font-semibold text-xs">{says}</p>
            <Hash label="Before" hash={prev} isWrong={isCutAt(place)} />
            <Hash label="Own" hash={hash} isWrong={isCutAt(place + 1)} />
          </div>
        </li>
      ))}
    </ol>
  );
}

function Verification(result: Tampered): ReactNode {
  const { finding, root, signedRoot, note } = result;
  const isSigned = root === signedRoot;
  return (
    <>
      <Outcome
        tone={finding ? "negative" : "positive"}
        title={finding ? `Caught at ${finding.where}.` : "The log verifies."}
      >
        {finding?.problem ??
          (note.text
            ? "Every link holds, and the root is the one that was signed."
            : "The person is gone, and not one hash has changed.")}
      </Outcome>
      <Chain {...result} />
      <div className="grid @xl:grid-cols-[2fr_3fr] grid-cols-1 gap-4 [&>section]:min-w-0 [&>section]:rounded-lg [&>section]:border [&>section]:bg-surface [&>section]:p-3 [&_h3]:mb-2 [&_h3]:flex [&_h3]:items-center [&_h3]:gap-1.5 [&_h3]:font-semibold">
        <section aria-label="The checkpoint">
          <h3>
            <Stamp className="size-4" />
            The checkpoint
            <Badge className="ml-auto" tone={isSigned ? "positive" : "negative"}>
              {isSigned ? "Matches" : "Differs"}
            </Badge>
          </h3>
          <Hash label="Root that was signed" hash={signedRoot} />
          <Hash label="Root of these entries" hash={root} isWrong={!isSigned} />
        </section>
        <section aria-label="The approver's note">
          <h3>
            <KeyRound className="size-4" />
            The approver's note
            <Badge className="ml-auto">{note.text ? "Key exists" : "Key destroyed"}</Badge>
          </h3>
          <p className="truncate text-[11px] text-muted leading-4">
            Stored as <span className="font-mono">{note.sealed}</span>
          </p>
          <p className={cn("break-words", !note.text && "text-muted italic")}>
            {note.text ?? "Nobody can read it any more."}
          </p>
        </section>
      </div>
    </>
  );
}

export function TamperExperiment(): ReactNode {
  const [trial, change] = useTrial<TamperTrial>({ tampering: "none", entry: 1, erased: false });
  const query = useQuery(useTRPC().explorer.tamper.queryOptions(trial, REPEATABLE));
  return (
    <>
      <Controls className="@xl:grid-cols-3">
        <Choice
          label="Tampering"
          options={TAMPERINGS}
          value={trial.tampering}
          nameOf={(deed) => DEEDS[deed]}
          onChange={(tampering) => change({ tampering })}
        />
        <Choice
          label="Where"
          options={ENTRIES}
          value={trial.entry}
          nameOf={(entry) => `Entry ${entry}`}
          onChange={(entry) => change({ entry })}
        />
        <Checkbox
          label="Erase the approver"
          hint="Drops the key to all that they wrote"
          checked={trial.erased}
          onChange={({ target }) => change({ erased: target.checked })}
        />
      </Controls>
      <Stage>
        <Loaded query={query}>{(result) => <Verification {...result} />}</Loaded>
      </Stage>
    </>
  );
}
