import type { CSSProperties } from "react";
import { LAYER_IDS, type LayerId } from "@/server/orchestrator/explorer/names";

export function numberOf(layer: LayerId): number {
  return LAYER_IDS.indexOf(layer) + 1;
}

/** Sets `--hue` to one of `count` colours on an even sweep. */
export function sweep(index: number, count: number): CSSProperties {
  const along = Math.round((index / (count - 1)) * 100);
  return { "--hue": `color-mix(in oklch, var(--color-chart-4) ${along}%, var(--color-chart-2))` } as CSSProperties;
}

export function hueOf(layer: LayerId): CSSProperties {
  return sweep(LAYER_IDS.indexOf(layer), LAYER_IDS.length);
}
