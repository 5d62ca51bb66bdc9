import { structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";
import { cn } from "@/components/ui/cn";

const LINES: Record<string, string> = { "+": "bg-positive-soft text-positive", "-": "bg-negative-soft text-negative" };
/** Finding the smallest difference takes quadratic time, so past this many edits both texts are shown whole. */
const MAX_EDITS = 1_000;

function diffLines(before: string, after: string): string[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: MAX_EDITS });
  const marked = (text: string, mark: string): string[] => text.split("\n").map((line) => mark + line);
  if (!patch) return [...marked(before, "-"), ...marked(after, "+")];
  return patch.hunks.flatMap(({ newStart, lines }) => [`@Line ${newStart}`, ...lines]);
}

export function TextDiff({ name, before, after }: { name: string; before: string; after: string }): ReactNode {
  const lines = useMemo(() => diffLines(before, after), [before, after]);
  return (
    <details className="px-4 py-2">
      <summary className="cursor-pointer text-muted">
        The exact change to <span className="font-mono text-xs">{name}.yaml</span>
      </summary>
      <div className="mt-2 overflow-hidden rounded-md border font-mono text-xs leading-5">
        {[...lines.entries()].map(([place, line]) => (
          <p
            key={place}
            className={cn(
              "whitespace-pre-wrap break-words px-2",
              LINES[line.charAt(0)],
              line.startsWith("@") && "bg-subtle text-faint",
            )}
          >
            {line.replace(/^@/, "")}
          </p>
        ))}
      </div>
    </details>
  );
}
