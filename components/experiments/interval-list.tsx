import { max, scaleLinear } from "d3";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatLabel } from "@/components/ui/format";
import type { Credible } from "@/server/observability/attribution/graph";
import { effectWords, intervalWords } from "./wording";

const COLUMNS = "grid grid-cols-[6.5rem_1fr] items-center gap-x-4 sm:grid-cols-[6.5rem_1fr_8rem]";

export function IntervalList({ effects }: { effects: (Credible & { signal: string })[] }): ReactNode {
  const reach = max(effects, ({ low, high }) => Math.max(-low, high)) || 0.01;
  const x = scaleLinear([-reach, reach], [0, 100]).nice(2);
  return (
    <figure>
      <figcaption className="mb-2 text-muted text-xs">
        Five-day return for one standard deviation of each signal, with its 95% credible interval
      </figcaption>
      <ul>
        {effects.map((effect) => {
          const { signal, mean, low, high, predicts } = effect;
          const colour = predicts ? "bg-chart-1" : "bg-chart-neutral";
          return (
            <li key={signal} className={cn(COLUMNS, "border-b py-1.5")}>
              <div className="grid justify-items-start gap-0.5">
                <span className="font-medium">{formatLabel(signal)}</span>
                <Badge tone={predicts ? "positive" : "neutral"}>{predicts ? "Predicts" : "May be noise"}</Badge>
              </div>
              <div aria-hidden="true" className="relative h-10">
                <span className="absolute inset-y-0 sm:-inset-y-1.5 w-px bg-line-strong" style={{ left: `${x(0)}%` }} />
                <span
                  className={cn("absolute top-1/2 h-1 -translate-y-1/2 rounded-full opacity-50", colour)}
                  style={{ left: `${x(low)}%`, right: `${100 - x(high)}%` }}
                />
                <span
                  className={cn("absolute top-1/2 size-2.5 -translate-1/2 rounded-full", colour)}
                  style={{ left: `${x(mean)}%` }}
                />
              </div>
              <div className="text-right tabular-nums max-sm:col-span-2">
                <span className="font-medium">{effectWords(mean)}</span>{" "}
                <span className="text-faint text-xs sm:block">{intervalWords(effect)}</span>
              </div>
            </li>
          );
        })}
      </ul>
      <div aria-hidden="true" className={COLUMNS}>
        <div className="col-start-2 flex justify-between pt-1 text-[11px] text-faint tabular-nums">
          <span>{effectWords(x.invert(0))}</span>
          <span>0</span>
          <span>{effectWords(x.invert(100))}</span>
        </div>
      </div>
    </figure>
  );
}
