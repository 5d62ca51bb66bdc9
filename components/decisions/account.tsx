import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Phrase } from "@/server/observability/graph/account";

interface AccountProps {
  sentences: Phrase[][];
  selected: number | null;
  onSelect(seq: number): void;
}

/** What happened, with each claim a link to the event that it was read from. */
export function Account({ sentences, selected, onSelect }: AccountProps): ReactNode {
  const phrases = sentences.flatMap((sentence): Phrase[] => [...sentence, { text: " " }]);
  return (
    <section aria-label="Account" className="max-w-6xl break-words text-[14px] text-muted leading-6">
      {[...phrases.entries()].map(([place, { text, seq }]) =>
        seq === undefined ? (
          text
        ) : (
          <a
            key={place}
            href={`?event=${seq}`}
            onClick={(click) => {
              if (click.metaKey || click.ctrlKey) return;
              click.preventDefault();
              onSelect(seq);
            }}
            className={cn(
              "rounded-sm font-medium text-ink underline decoration-line-strong underline-offset-4 hover:decoration-accent",
              seq === selected && "bg-accent-soft text-accent",
            )}
          >
            {text}
          </a>
        ),
      )}
    </section>
  );
}
