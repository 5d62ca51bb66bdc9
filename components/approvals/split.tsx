"use client";

import { ArrowLeft } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SHORTCUT_OPTIONS } from "./shortcut-button";

export interface Selection {
  id: string | undefined;
  /** Whether a person picked it. A narrow screen shows the list until then. */
  isPicked: boolean;
  pick(id: string | null): void;
}

/** The request in the address, or else the first that was listed under this filter. A live update never swaps it for another. */
export function useSelection(ids: readonly string[], filter = ""): Selection {
  const [picked, pick] = useQueryState("request");
  const [firsts, setFirsts] = useState<Record<string, string>>({});
  if (!firsts[filter] && ids[0]) setFirsts({ [filter]: ids[0] });
  const id = picked ?? firsts[filter];
  const move = (step: number): void => {
    const next = ids[Math.max(0, ids.indexOf(id ?? "") + step)];
    if (next) pick(next);
  };
  useHotkeys("j", () => move(1), SHORTCUT_OPTIONS);
  useHotkeys("k", () => move(-1), SHORTCUT_OPTIONS);
  return { id, isPicked: picked !== null, pick };
}

/** Keeps the rows still under a mouse. Unlike `Steady` it ignores the focus, which may rest in a queue all day. */
export function useSteady<Rows>(
  rows: Rows,
): [Rows, { onPointerEnter(event: { pointerType: string }): void; onPointerLeave(): void }] {
  const [held, hold] = useState<Rows | null>(null);
  return [
    held ?? rows,
    {
      onPointerEnter: ({ pointerType }) => hold(pointerType === "mouse" ? rows : null),
      onPointerLeave: () => hold(null),
    },
  ];
}

/** A list beside its card, or one at a time where they do not fit. */
export function Split({
  selection,
  list,
  children,
}: {
  selection: Selection;
  list: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { isPicked, pick } = selection;
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[15rem_minmax(0,1fr)] 2xl:grid-cols-[19rem_minmax(0,1fr)]">
      <div className={cn("min-w-0", isPicked && "max-lg:hidden")}>{list}</div>
      <div className={cn("min-w-0", !isPicked && "max-lg:hidden")}>
        <Button variant="ghost" className="-mt-3 mb-1 -ml-2 lg:hidden" onClick={() => pick(null)}>
          <ArrowLeft /> All requests
        </Button>
        {children}
      </div>
    </div>
  );
}
