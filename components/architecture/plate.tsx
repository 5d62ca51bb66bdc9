import type { ReactNode } from "react";
import type { LayerId } from "@/server/orchestrator/explorer/names";

type Dot = [x: number, y: number, radius: number];
type Tile = [x: number, y: number, width: number, height: number];

/** Each layer's emblem, drawn flat on a square of 100. Something moves along its `lines`. */
const EMBLEMS: Record<LayerId, { lines: string[]; dots?: Dot[]; tiles?: Tile[] }> = {
  mesh: {
    lines: ["M16 84H84V16", "M16 50H84", "M50 16V84", "M16 84L84 16", "M16 50L50 84", "M50 16L84 50", "M50 50L84 84"],
    dots: [16, 50, 84].flatMap((x) => [16, 50, 84].map((y): Dot => [x, y, 4])),
  },
  workspace: {
    lines: ["M22 30V70H78V30", "M50 30V70"],
    tiles: [11, 39, 67].flatMap((x) => [13, 55].map((y): Tile => [x, y, 22, 32])),
  },
  consensus: {
    lines: ["M22 78L74 74", "M46 46L74 74", "M76 22L74 74"],
    dots: [
      [22, 78, 6],
      [46, 46, 8.5],
      [76, 22, 4],
      [74, 74, 13],
    ],
  },
  transactions: {
    lines: ["M18 82H82V18", "M72 20Q60 60 20 72"],
    tiles: [
      [11, 75, 14, 14],
      [43, 75, 14, 14],
      [75, 75, 14, 14],
      [75, 43, 14, 14],
      [75, 11, 14, 14],
    ],
  },
  specialisation: {
    lines: ["M82 82C58 58 50 80 20 80", "M82 82C58 58 80 50 80 20", "M82 82L46 46"],
    dots: [
      [82, 82, 4],
      [20, 80, 9],
      [80, 20, 9],
      [46, 46, 5],
    ],
  },
  autonomy: {
    lines: ["M10 72H92"],
    tiles: [
      [14, 62, 11, 24],
      [35, 48, 11, 38],
      [56, 32, 11, 54],
      [77, 14, 11, 72],
    ],
  },
  observability: {
    lines: [
      "M16 84L26 50L52 52L56 22L84 16",
      "M16 84L52 80L52 52L82 52L84 16",
      "M26 50L22 22L56 22",
      "M52 80L82 82L82 52",
    ],
    dots: [
      [16, 84, 5],
      [26, 50, 3.5],
      [52, 80, 3.5],
      [52, 52, 5],
      [22, 22, 3.5],
      [82, 82, 3.5],
      [56, 22, 3.5],
      [82, 52, 3.5],
      [84, 16, 7],
    ],
  },
};

const ISOMETRIC = "matrix(2 0.8 -2 0.8 200 0)";
const SQUARE = { width: 100, height: 100, rx: 7 };
/** A slab's edge is its outline, repeated downwards. */
const THICKNESS = [12, 9, 6, 3];

const tint = (percent: number): string => `color-mix(in oklab, var(--hue) ${percent}%, var(--color-surface))`;

/** One layer as a slab, in the colour of `--hue`. */
export function Plate({ layer, className }: { layer: LayerId; className?: string }): ReactNode {
  const { lines, dots = [], tiles = [] } = EMBLEMS[layer];
  return (
    <svg aria-hidden="true" viewBox="0 0 400 174" className={className}>
      {THICKNESS.map((depth) => (
        <rect key={depth} {...SQUARE} transform={`translate(0 ${depth}) ${ISOMETRIC}`} fill={tint(72)} />
      ))}
      <g transform={ISOMETRIC} stroke="var(--hue)" strokeLinecap="round" strokeLinejoin="round">
        <rect {...SQUARE} fill={tint(13)} strokeWidth={0.7} />
        {lines.map((d, index) => (
          <g key={d} fill="none">
            <path d={d} strokeWidth={0.8} opacity={0.5} />
            <path
              d={d}
              pathLength={100}
              strokeWidth={2.2}
              className="plate-spark"
              style={{ animationDelay: `${index * -0.9}s` }}
            />
          </g>
        ))}
        <g fill={tint(48)} strokeWidth={0.8}>
          {tiles.map(([x, y, width, height]) => (
            <rect key={`${x} ${y}`} x={x} y={y} width={width} height={height} rx={2.5} />
          ))}
          {dots.map(([cx, cy, r]) => (
            <circle key={`${cx} ${cy}`} cx={cx} cy={cy} r={r} />
          ))}
        </g>
      </g>
    </svg>
  );
}
