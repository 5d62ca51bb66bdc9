import type { Rect } from "@/components/charts/flow";
import { STAGES, type Stage } from "@/server/observability/graph/labels";
import { clamp } from "@/server/platform/numbers";
import type { Box, Folded } from "./fold";

// In pixels. Seven stages at the least width fit a 1440 px window beside the sidebar, at full size.
const MARGIN = 16;
const GUTTER = 26;
const MIN_WIDTH = 139;
const MAX_WIDTH = 220;
const ROW_GAP = 18;
const PEER_GAP = 5;
const FRAME = 4;
const HEADING_HEIGHT = 28;
const CARD_HEIGHT = 48;
const LINE_HEIGHT = 14;
const PILL_HEIGHT = 24;
const TEXT_INSET = 18;
const MAX_LINES = 3;
/** An edge within a stage runs this far from the boxes, and this far off their middle, clear of the edges between stages. */
const RAIL = 8;
const RAIL_OFFSET = 11;
const CORNER = 4;

export interface PlacedBox extends Box, Rect {
  /** Peers share a row, and its frame. */
  row: number;
  frame: Rect;
  /** How many lines of its summary there is room for. */
  lines: number;
}

export interface Layout {
  stages: (Rect & { stage: Stage })[];
  boxes: PlacedBox[];
  /** One around each row of several peers. */
  frames: Rect[];
  /** `path` is in SVG's notation. */
  edges: { from: string; to: string; path: string }[];
  width: number;
  height: number;
}

/** An estimate for 11 px Inter, on the generous side. */
function widthOf(text: string): number {
  return [...text].reduce(
    (sum, letter) => sum + (/[ .,:;ijlftr]/.test(letter) ? 3.5 : /[%mwMW]/.test(letter) ? 9.5 : 6.7),
    0,
  );
}

function linesFor({ kind, events }: Box, width: number): number {
  if (kind !== "event") return kind === "similar" ? 1 : 0;
  let [lines, line] = [0, ""];
  for (const word of events[0]?.summary.match(/\S+/g) ?? []) {
    const fits = lines > 0 && widthOf(`${line} ${word}`) <= width - TEXT_INSET;
    [lines, line] = fits ? [lines, `${line} ${word}`] : [lines + 1, word];
    if (lines === MAX_LINES) break;
  }
  return lines;
}

/** Neighbours with the same causes and effects within their stage, such as three voters, are peers. */
function rowsOf(boxes: readonly Box[], edges: Folded["edges"]): Box[][] {
  const rows: Box[][] = [];
  let previous = "";
  for (const box of boxes) {
    const links = edges
      .flatMap(({ from, to }) => (to === box.id ? `<${from}` : from === box.id ? `>${to}` : []))
      .sort()
      .join();
    if (links !== "" && links === previous) rows.at(-1)?.push(box);
    else rows.push([box]);
    previous = links;
  }
  return rows;
}

function stack(rows: readonly Box[][], { x, y: top, width, height: heading }: Rect): PlacedBox[] {
  let y = top + heading;
  return rows.flatMap((peers, row) => {
    const start = y;
    const placed = peers.map((box) => {
      const lines = linesFor(box, width);
      const height = box.kind === "event" || box.kind === "similar" ? CARD_HEIGHT + lines * LINE_HEIGHT : PILL_HEIGHT;
      y += height + PEER_GAP;
      return { ...box, row, lines, x, y: y - height - PEER_GAP, width, height };
    });
    const pad = peers.length > 1 ? FRAME : 0;
    const frame = { x: x - pad, y: start - pad, width: width + 2 * pad, height: y - PEER_GAP - start + 2 * pad };
    y += ROW_GAP - PEER_GAP;
    return placed.map((box) => ({ ...box, frame }));
  });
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

/** Within a stage an edge drops to the next row. To skip rows, it runs down the left to a dead end, else the right. */
function route(from: PlacedBox, to: PlacedBox, isDeadEnd: boolean): string {
  const [left, right] = [from.x, from.x + from.width];
  const [start, end] = [from.y + from.height / 2, to.y + to.height / 2];
  if (from.stage !== to.stage) return elbow([right, start], to.x - GUTTER / 2 - 1, [to.x, end]);
  if (to.row === from.row + 1) return `M${left + from.width / 2},${from.frame.y + from.frame.height}V${to.frame.y}`;
  if (isDeadEnd) return elbow([left, start + RAIL_OFFSET], left - RAIL, [left, end]);
  return elbow([right, start], right + RAIL, [right, end - RAIL_OFFSET]);
}

/** One column a stage, sharing the available width. Text is never scaled down: what does not fit is panned to. */
export function layOut({ boxes, edges }: Folded, availableWidth: number): Layout {
  const used = (Object.keys(STAGES) as Stage[]).filter((stage) => boxes.some((box) => box.stage === stage));
  const shared = (availableWidth - 2 * MARGIN + GUTTER) / used.length - GUTTER;
  const width = clamp(Math.floor(shared), MIN_WIDTH, MAX_WIDTH);
  const stages = used.map((stage, index) => ({
    stage,
    x: MARGIN + index * (width + GUTTER),
    y: MARGIN / 2,
    width,
    height: HEADING_HEIGHT,
  }));

  const stageOf = new Map(boxes.map(({ id, stage }) => [id, stage]));
  const within = edges.filter(({ from, to }) => stageOf.get(from) === stageOf.get(to));
  const placed = stages.flatMap((heading) => {
    const column = boxes.filter(({ stage }) => stage === heading.stage);
    return stack(rowsOf(column, within), heading);
  });

  const byId = new Map(placed.map((box) => [box.id, box]));
  const routed = edges.flatMap((edge) => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    const isDeadEnd = !edges.some((other) => other.from === edge.to);
    return from && to ? { ...edge, path: route(from, to, isDeadEnd) } : [];
  });
  return {
    stages,
    boxes: placed,
    edges: routed,
    frames: [...new Set(placed.filter(({ frame, x }) => frame.x < x).map(({ frame }) => frame))],
    width: 2 * MARGIN + used.length * (width + GUTTER) - GUTTER,
    height: MARGIN + Math.max(0, ...placed.map(({ y, height }) => y + height)),
  };
}

/** An event's box and the stage after it, so that a side panel never hides what it led to. */
export function surroundingsOf({ boxes, width }: Layout, seq: number | null): Rect | undefined {
  const box = boxes.find(({ kind, events }) => kind !== "unfolded" && events.some((event) => event.seq === seq));
  return box && { ...box, width: Math.min(2 * box.width + GUTTER, width - MARGIN - box.x) };
}

interface Viewport {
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
