import { STAGES, type Stage } from "@/server/observability/graph/labels";
import { clamp } from "@/server/platform/numbers";
import type { Box, Folded } from "./fold";

// In pixels. Seven stages at the least width fit a 1440 px window beside the sidebar, at full size.
const MARGIN = 16;
const GUTTER = 26;
const MIN_WIDTH = 138;
const MAX_WIDTH = 220;
const ROW_GAP = 16;
export const HEADING_HEIGHT = 28;
const CARD_HEIGHT = 48;
const LINE_HEIGHT = 14;
const PILL_HEIGHT = 24;
const TEXT_INSET = 20;
const CHARACTER_WIDTH = 6.1;
const MAX_LINES = 3;
/** An edge within a stage runs this far from the boxes, and this far off their middle, clear of the edges between stages. */
const RAIL = 8;
const RAIL_OFFSET = 11;
const CORNER = 4;

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PlacedBox extends Box, Rect {
  row: number;
  /** How many lines of its summary there is room for. */
  lines: number;
}

export interface Layout {
  stages: (Rect & { stage: Stage })[];
  boxes: PlacedBox[];
  /** `path` is in SVG's notation. */
  edges: { from: string; to: string; path: string }[];
  width: number;
  height: number;
}

function linesFor({ kind, events }: Box, width: number): number {
  if (kind !== "event") return kind === "similar" ? 1 : 0;
  const characters = events[0]?.summary.length ?? 0;
  return Math.min(MAX_LINES, Math.ceil((characters * CHARACTER_WIDTH) / (width - TEXT_INSET)));
}

/** Out sideways, along a vertical line at `via`, and in sideways. */
function elbow([x1, y1]: [number, number], via: number, [x2, y2]: [number, number]): string {
  if (Math.abs(y2 - y1) < 2 * CORNER) return `M${x1},${y1}C${via},${y1} ${via},${y2} ${x2},${y2}`;
  const [out, down, back] = [via - x1, y2 - y1, x2 - via].map((run) => Math.sign(run) * CORNER) as [
    number,
    number,
    number,
  ];
  return `M${x1},${y1}H${via - out}Q${via},${y1} ${via},${y1 + down}V${y2 - down}Q${via},${y2} ${via + back},${y2}H${x2}`;
}

/** Within a stage, a fan-out runs down the left of the boxes and a fan-in down the right. */
function route(from: PlacedBox, to: PlacedBox, fansOut: boolean, fansIn: boolean): string {
  const [left, right] = [from.x, from.x + from.width];
  const [start, end] = [from.y + from.height / 2, to.y + to.height / 2];
  if (from.stage !== to.stage) return elbow([right, start], to.x - GUTTER / 2 - 1, [to.x, end]);
  if (fansOut) return elbow([left, start + RAIL_OFFSET], left - RAIL, [left, end]);
  if (fansIn || to.row > from.row + 1) return elbow([right, start], right + RAIL, [right, end - RAIL_OFFSET]);
  return `M${left + from.width / 2},${from.y + from.height}V${to.y}`;
}

/** One column a stage, sharing the available width. Text is never scaled down: what does not fit is panned to. */
export function layOut({ boxes, edges }: Folded, availableWidth: number): Layout {
  const used = (Object.keys(STAGES) as Stage[]).filter((stage) => boxes.some((box) => box.stage === stage));
  const shared = (availableWidth - 2 * MARGIN + GUTTER) / used.length - GUTTER;
  const width = clamp(Math.floor(shared), MIN_WIDTH, MAX_WIDTH);
  const stages = used.map((stage, index) => ({
    ...{ stage, x: MARGIN + index * (width + GUTTER), y: MARGIN / 2 },
    ...{ width, height: HEADING_HEIGHT },
  }));

  const placed = stages.flatMap(({ stage, x, y: top }) => {
    let y = top + HEADING_HEIGHT;
    return boxes
      .filter((box) => box.stage === stage)
      .map((box, row): PlacedBox => {
        const lines = linesFor(box, width);
        const height = box.kind === "event" || box.kind === "similar" ? CARD_HEIGHT + lines * LINE_HEIGHT : PILL_HEIGHT;
        y += height + ROW_GAP;
        return { ...box, row, lines, x, y: y - height - ROW_GAP, width, height };
      });
  });

  const byId = new Map(placed.map((box) => [box.id, box]));
  const within = edges.filter(({ from, to }) => byId.get(from)?.stage === byId.get(to)?.stage);
  const routed = edges.flatMap((edge) => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    const shares = (end: "from" | "to"): boolean => within.filter((other) => other[end] === edge[end]).length > 1;
    return from && to ? { ...edge, path: route(from, to, shares("from"), shares("to")) } : [];
  });
  return {
    ...{ stages, boxes: placed, edges: routed },
    width: 2 * MARGIN + used.length * (width + GUTTER) - GUTTER,
    height: MARGIN + Math.max(0, ...placed.map(({ y, height }) => y + height)),
  };
}

export interface Viewport {
  x: number;
  y: number;
  zoom: number;
}

/** The least pan after which a box lies within the visible part of the canvas. */
export function revealing(box: Rect, { x, y, zoom }: Viewport, visible: Pick<Rect, "width" | "height">): Viewport {
  const within = (offset: number, start: number, size: number, room: number): number =>
    Math.max(MARGIN - start * zoom, Math.min(offset, room - MARGIN - (start + size) * zoom));
  return { x: within(x, box.x, box.width, visible.width), y: within(y, box.y, box.height, visible.height), zoom };
}
