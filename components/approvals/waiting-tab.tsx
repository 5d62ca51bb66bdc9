"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Card } from "@/components/ui/card";
import { Kbd } from "@/components/ui/kbd";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { Waiting } from "@/server/api/approvals/lists";
import { BulkReject } from "./bulk-reject";
import { RequestCard } from "./request-card";
import { RequestRow, ROWS } from "./request-row";
import { SHORTCUT_OPTIONS } from "./shortcut-button";
import { Split, useSelection, useSteady } from "./split";
import { skewOf, TimeLeft } from "./time-left";

function NothingWaits({ everAsked }: Pick<Waiting, "everAsked">): ReactNode {
  return everAsked ? (
    <EmptyState icon={CircleCheck} title="All done" description="New requests appear here as they are made." />
  ) : (
    <EmptyState
      title="Nothing has needed a person yet"
      description="Trades that the gates escalate, and agents' questions, will appear here."
    />
  );
}

function Queue({ folds, everAsked, skewMs }: Waiting & { skewMs: number }): ReactNode {
  const mayAnswer = useCan("approve");
  const selection = useSelection(folds.map(({ first }) => first.id));
  const [rows, steady] = useSteady(folds);
  const [ticked, setTicked] = useState<string[]>([]);
  const toggle = (id = ""): void =>
    setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);
  useHotkeys("x", () => toggle(selection.id), SHORTCUT_OPTIONS);
  if (!selection.id) return <NothingWaits everAsked={everAsked} />;

  const rejectable = folds.filter(({ first }) => mayAnswer && first.rejectable);
  const chosen = rejectable.filter(({ first }) => ticked.includes(first.id));
  const twins = folds.find(({ first }) => first.id === selection.id)?.twins ?? [];
  const next = folds.find(({ first }) => first.id !== selection.id)?.first.id;
  const box = (label: string, checked: boolean, onChange: () => void, disabled: boolean): ReactNode =>
    mayAnswer && (
      <label className="-mr-3 flex h-9 shrink-0 items-center px-3">
        <input
          type="checkbox"
          aria-label={label}
          checked={checked}
          onChange={onChange}
          disabled={disabled}
          className="size-4 accent-accent-solid"
        />
      </label>
    );
  const allTicked = chosen.length > 0 && chosen.length === rejectable.length;

  const list = (
    <Card aria-label="Waiting" className="overflow-hidden">
      <div className="flex h-10 items-center gap-3 border-b pr-2 text-faint text-xs">
        {box(
          "Tick all",
          allTicked,
          () => setTicked(allTicked ? [] : rejectable.map(({ first }) => first.id)),
          rejectable.length === 0,
        )}
        <span className="pointer-coarse:block hidden flex-1 first:pl-3">
          {mayAnswer ? "Tick to reject several" : "Soonest to lapse first"}
        </span>
        <span className="flex pointer-coarse:hidden flex-1 items-center gap-1 whitespace-nowrap first:pl-3">
          <Kbd>J</Kbd>
          <Kbd>K</Kbd> move{" "}
          {mayAnswer && chosen.length === 0 && (
            <>
              <Kbd>X</Kbd> tick
            </>
          )}
        </span>
        <BulkReject requests={chosen.flatMap(({ first, twins }) => [first, ...twins])} />
      </div>
      {rows.length === 0 && <NothingWaits everAsked />}
      <ul className={ROWS} {...steady}>
        {rows.map(({ first, twins }) => (
          <RequestRow
            key={first.id}
            request={first}
            current={first.id === selection.id}
            onPick={() => selection.pick(first.id)}
            tick={box(
              `Tick ${first.title}`,
              first.rejectable && ticked.includes(first.id),
              () => toggle(first.id),
              !first.rejectable,
            )}
            status={
              first.expiresAt !== null && (
                <>
                  <TimeLeft until={first.expiresAt} skewMs={skewMs} /> left
                </>
              )
            }
          >
            {twins.length > 0 && `and ${twins.length} more like it`}
          </RequestRow>
        ))}
      </ul>
    </Card>
  );
  const note = twins.length > 0 && (
    <Notice className="rounded-none px-4 py-1.5">
      Asked {twins.length + 1} times in nearly the same form. Your answer is for this one alone.
      {rejectable.some(({ first }) => first.id === selection.id) && " Tick its row to reject them all."}
    </Notice>
  );
  return (
    <Split selection={selection} list={list}>
      <RequestCard
        key={selection.id}
        id={selection.id}
        note={note}
        onNext={next ? () => selection.pick(next) : undefined}
      />
    </Split>
  );
}

export function WaitingTab(): ReactNode {
  const query = useQuery(useTRPC().approvals.waiting.queryOptions(undefined, { meta: { live: true } }));
  return (
    <Loaded query={query}>
      {(waiting) => (
        <div className="grid grid-cols-1 gap-4">
          {waiting.withheld > 0 && (
            <Notice tone="warning">
              Requests that wait above your clearance: {waiting.withheld}. An admin can raise it in Settings.
            </Notice>
          )}
          <Queue {...waiting} skewMs={skewOf(query)} />
        </div>
      )}
    </Loaded>
  );
}
