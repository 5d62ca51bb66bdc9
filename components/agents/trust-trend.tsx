import { extent, line, scaleLinear } from "d3";
import type { ReactNode } from "react";
import { formatCount, formatNumber } from "@/components/ui/format";
import { formatTrust } from "./wording";

const [WIDTH, HEIGHT] = [64, 24];
/** So that a wobble in the third place does not look like a slump. */
const LEAST_SPAN = 0.04;

export function TrustTrend({ trust, trend }: { trust: number; trend: number[] }): ReactNode {
  const [low = 0, high = 0] = extent(trend);
  const pad = Math.max(0, LEAST_SPAN - (high - low)) / 2;
  const x = scaleLinear([0, trend.length - 1], [1, WIDTH - 1]);
  const y = scaleLinear([low - pad, high + pad], [HEIGHT - 1, 1]);
  const change = formatNumber(trust - (trend[0] ?? trust), { digits: 3, signed: true });
  return (
    <span
      className="flex items-center justify-end gap-2"
      title={`${change} over ${formatCount(trend.length, "scored day")}`}
    >
      <svg aria-hidden="true" width={WIDTH} height={HEIGHT} className="shrink-0">
        <path
          d={line()(trend.map((value, index) => [x(index), y(value)])) ?? ""}
          className="fill-none stroke-chart-1"
          strokeWidth={1.5}
          strokeLinejoin="round"
        />
      </svg>
      <span>
        <span className="block font-medium">{formatTrust(trust)}</span>
        <span className="block text-faint text-xs">{change}</span>
      </span>
    </span>
  );
}
