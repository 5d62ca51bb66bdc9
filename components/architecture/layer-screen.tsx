"use client";

import { ArrowLeft, ArrowRight, Check, FlaskConical, Folder, X } from "lucide-react";
import Link from "next/link";
import type { ComponentType, ReactNode } from "react";
import { useDesk } from "@/components/desks/desk-picker";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import type { LayerId } from "@/server/orchestrator/explorer/names";
import { useReading } from "./address";
import { CrossExperiment } from "./experiments/cross";
import { GateExperiment } from "./experiments/gate";
import { PublishExperiment } from "./experiments/publish";
import { SagaExperiment } from "./experiments/saga";
import { StancesExperiment } from "./experiments/stances";
import { TamperExperiment } from "./experiments/tamper";
import { VoteExperiment } from "./experiments/vote";
import { StackHeader } from "./header";
import { hueOf, numberOf } from "./hue";
import { LAYERS, type Layer } from "./layers";
import { LiveCard } from "./live-card";
import { Plate } from "./plate";

const EXPERIMENTS: Record<LayerId, ComponentType> = {
  mesh: PublishExperiment,
  workspace: CrossExperiment,
  consensus: VoteExperiment,
  transactions: SagaExperiment,
  specialisation: StancesExperiment,
  autonomy: GateExperiment,
  observability: TamperExperiment,
};

function Rail({ open }: { open: LayerId }): ReactNode {
  const { direction, order, hrefOf } = useReading();
  return (
    <nav aria-label="The seven layers" className="isolate shrink-0 xl:sticky xl:top-20 xl:w-56 xl:py-4">
      <ol className={cn("flex", direction === "up" ? "xl:flex-col-reverse" : "xl:flex-col")}>
        {order.map((layer) => (
          <li key={layer} className="relative min-w-0 flex-1" style={{ ...hueOf(layer), zIndex: numberOf(layer) }}>
            <Link
              href={hrefOf(layer)}
              aria-current={layer === open ? "page" : undefined}
              className={cn(
                "group flex h-10 items-center gap-2 rounded-md text-xs max-xl:justify-center",
                layer === open ? "font-semibold max-xl:bg-subtle xl:h-20" : "text-muted hover:text-ink",
              )}
            >
              <Plate
                layer={layer}
                className={cn(
                  "pointer-events-none w-11 shrink-0 transition xl:w-30",
                  layer !== open && "saturate-[.35] group-hover:saturate-100",
                )}
              />
              <span className="leading-4 max-xl:sr-only">{LAYERS[layer].title}</span>
            </Link>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function Reasons({ example, choice: { ours, theirs, gain, cost } }: Layer): ReactNode {
  return (
    <Card
      aria-label="Why this way"
      className="grid gap-px overflow-hidden bg-line md:grid-cols-3 [&>div]:bg-surface [&>div]:p-4 [&_h3]:mb-1 [&_h3]:flex [&_h3]:items-center [&_h3]:gap-1.5 [&_h3]:font-semibold [&_p]:text-muted"
    >
      <div>
        <h3>In a trade</h3>
        <p>{example}</p>
      </div>
      <div>
        <h3>
          <Check className="size-4 text-positive" />
          {ours}
        </h3>
        <p>{gain}</p>
      </div>
      <div>
        <h3>
          <X className="size-4 text-negative" />
          Not {theirs.toLowerCase()}
        </h3>
        <p>{cost}</p>
      </div>
    </Card>
  );
}

function Onward({ from }: { from: LayerId }): ReactNode {
  const { order, hrefOf } = useReading();
  const [previous, next] = [-1, 1].map((step) => order[order.indexOf(from) + step]);
  return (
    <div className="flex flex-wrap justify-between gap-2">
      <Button asChild variant="ghost">
        <Link href={hrefOf(previous)}>
          <ArrowLeft />
          {previous ? LAYERS[previous].title : "The stack"}
        </Link>
      </Button>
      <Button asChild variant="primary">
        <Link href={hrefOf(next ?? "map")}>
          Next: {next ? LAYERS[next].title : "all seven at work"}
          <ArrowRight />
        </Link>
      </Button>
    </div>
  );
}

export function LayerScreen({ layer }: { layer: LayerId }): ReactNode {
  const { name: desk } = useDesk();
  const { title, does, folder, task } = LAYERS[layer];
  const Experiment = EXPERIMENTS[layer];
  return (
    <>
      <StackHeader />
      <div className="flex gap-x-6 gap-y-4 max-xl:flex-col xl:items-start" style={hueOf(layer)}>
        <Rail open={layer} />
        <article key={layer} className="grid min-w-0 flex-1 grid-cols-1 gap-4">
          <header className="border-(--hue) border-l-4 pl-4">
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <h2 className="font-semibold text-2xl tracking-tight">
                <span className="mr-2 text-faint tabular-nums">{numberOf(layer)}</span> {title}
              </h2>
              <Badge icon={Folder} className="font-mono">
                {folder}
              </Badge>
            </div>
            <p className="mt-1 max-w-3xl text-base text-muted">{does}</p>
          </header>
          <Card aria-label="Try it" className="@container overflow-hidden shadow-xs">
            <CardHeader title="Try it" description={task}>
              <Badge tone="accent" icon={FlaskConical}>
                Real code, in a sandbox
              </Badge>
            </CardHeader>
            <Experiment />
          </Card>
          <Reasons {...LAYERS[layer]} />
          {desk && <LiveCard desk={desk} layer={layer} />}
          <Onward from={layer} />
        </article>
      </div>
    </>
  );
}
