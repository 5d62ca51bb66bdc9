"use client";

import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/notice";
import { useReading } from "./address";
import { StackHeader } from "./header";
import { hueOf, numberOf } from "./hue";
import { LAYERS } from "./layers";
import { Plate } from "./plate";
import { useFigures } from "./use-figures";

export function StackScreen(): ReactNode {
  const { direction, order, hrefOf } = useReading();
  const { data: figures, error } = useFigures();
  return (
    <>
      <StackHeader />
      {error && <Notice tone="warning">There are no live figures. {error.message}</Notice>}
      <nav
        aria-label="The seven layers"
        className="@container isolate grid flex-1 items-center overflow-hidden rounded-xl border bg-[radial-gradient(var(--color-line)_1px,transparent_1px)] bg-canvas bg-size-[18px_18px] px-3 py-4 lg:px-8 lg:py-12"
      >
        <ol className={cn("mx-auto flex w-full max-w-6xl", direction === "up" ? "flex-col-reverse" : "flex-col")}>
          {order.map((layer, place) => {
            const { title, adds, answers } = LAYERS[layer];
            const [figure] = figures?.[layer] ?? [];
            return (
              <li key={layer} className="relative" style={{ ...hueOf(layer), zIndex: numberOf(layer) }}>
                <Link href={hrefOf(layer)} className="group flex @3xl:h-[88px] items-center gap-3 rounded-lg py-1.5">
                  <span className="relative @3xl:w-[36%] w-20 max-w-[390px] shrink-0">
                    <Plate
                      layer={layer}
                      className="pointer-events-none absolute w-full -translate-y-1/2 drop-shadow-[0_10px_10px_#0000001f] transition-transform duration-300 @3xl:group-hover:-translate-x-6 @3xl:group-focus-visible:-translate-x-6"
                    />
                  </span>
                  <span className="-mx-3 @3xl:block hidden w-10 shrink-0 border-(--hue) border-t border-dashed" />
                  <span className="flex h-full min-w-0 flex-1 items-center gap-4 rounded-lg border bg-surface px-4 py-2 shadow-xs transition-colors group-hover:border-(--hue)">
                    <span className="@3xl:grid hidden size-8 shrink-0 place-items-center rounded-full border-(--hue) border-2 font-semibold tabular-nums">
                      {numberOf(layer)}
                    </span>
                    <span className="min-w-0 flex-1">
                      <span className="flex flex-wrap items-center gap-x-2 font-semibold text-base tracking-tight">
                        {title}
                        {place === 0 && <Badge tone="accent">Start here</Badge>}
                      </span>
                      <span className="text-muted">{direction === "up" ? adds : answers}</span>
                    </span>
                    {figure?.value && (
                      <span className="@xl:block hidden shrink-0 text-right">
                        <span className="block font-semibold text-lg tabular-nums leading-6">{figure.value}</span>
                        <span className="text-faint text-xs" title={figure.note}>
                          {figure.label}
                        </span>
                      </span>
                    )}
                    <ArrowRight className="size-4 shrink-0 text-faint transition-transform group-hover:translate-x-0.5" />
                  </span>
                </Link>
              </li>
            );
          })}
        </ol>
      </nav>
    </>
  );
}
