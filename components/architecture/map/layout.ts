import type { Rect } from "@/components/charts/flow";
import type { Component, Pipeline, Route } from "@/server/orchestrator/explorer/pipeline";
import { required } from "@/server/platform/errors";
import type { SpaceName } from "@/server/workspace/space";

export type Box = Rect & Component;

export interface Wire extends Route {
  path: string;
  /** It starts or ends at machinery, skips a space, or runs against the flow. */
  isQuiet: boolean;
}

export interface MapLayout {
  width: number;
  height: number;
  frames: (Rect & { space: SpaceName })[];
  boxes: Box[];
  wires: Wire[];
}

/** The order in which a trade passes through them. */
const COLUMNS: SpaceName[] = ["market", "research", "intelligence", "portfolio", "risk", "execution"];

const MIN_WIDTH = 980;
const MARGIN = 12;
const GUTTER = 14;
/** Room beside the boxes for the wires within a space. */
const INSET = 24;
const HEADING = 40;
const CARD = { height: 46, pitch: 68 };
const PILL = { height: 24, pitch: 28 };

const heightOf = (members: Component[]): number =>
  members.reduce((sum, { isMachinery }) => sum + (isMachinery ? PILL : CARD).pitch, 0);

function withinSpace(from: Box, to: Box): string {
  const drop = to.y - from.y;
  if (drop === CARD.pitch && !from.isMachinery) return `M${from.x + from.width / 2} ${from.y + from.height}V${to.y}`;
  // Down on the right and up on the left, below the wires that leave the space.
  const [x, side] = drop > 0 ? [from.x + from.width, 1] : [from.x, -1];
  const bulge = x + side * Math.min(INSET + 4, 12 + Math.abs(drop) / 18);
  const [start, end] = [from.y + from.height * 0.7, to.y + to.height * 0.3];
  return `M${x} ${start}C${bulge} ${start} ${bulge} ${end} ${x} ${end}`;
}

function betweenSpaces(from: Box, to: Box): string {
  const isForward = to.x > from.x;
  const [startX, endX] = isForward ? [from.x + from.width, to.x] : [from.x, to.x + to.width];
  const [startY, endY] = [from, to].map(({ y, height }) => y + height * (isForward ? 0.5 : 0.75));
  const middle = (startX + endX) / 2;
  return `M${startX} ${startY}C${middle} ${startY} ${middle} ${endY} ${endX} ${endY}`;
}

/** A column for each space, with its own agents in the order of their registration and the machinery below them. */
export function layOutMap({ components, routes }: Pipeline, available: number): MapLayout {
  const width = Math.max(MIN_WIDTH, available);
  const pitch = (width - 2 * MARGIN + GUTTER) / COLUMNS.length;
  const columns = COLUMNS.map((space, index) => {
    const members = components.filter((component) => component.space === space);
    const [cards, pills] = [false, true].map((wanted) => members.filter(({ isMachinery }) => isMachinery === wanted));
    return { space, x: MARGIN + index * pitch, cards: cards ?? [], pills: pills ?? [], needs: heightOf(members) };
  });
  const inner = Math.max(...columns.map(({ needs }) => needs));
  const band = Math.max(...columns.map(({ cards }) => heightOf(cards)));

  const boxes = columns.flatMap(({ x, cards, pills, needs }) => {
    const across = { x: x + INSET, width: pitch - GUTTER - 2 * INSET };
    const top = MARGIN + HEADING + Math.min((band - heightOf(cards)) / 2, inner - needs);
    const floor = MARGIN + HEADING + inner - heightOf(pills);
    return [
      ...cards.map((card, row) => ({ ...card, ...across, y: Math.round(top) + row * CARD.pitch, height: CARD.height })),
      ...pills.map((pill, row) => ({ ...pill, ...across, y: floor + row * PILL.pitch, height: PILL.height })),
    ];
  });
  const boxOf = (id: string): Box =>
    required(
      boxes.find((box) => box.id === id),
      `box of ${id}`,
    );
  const frame = { y: MARGIN, width: pitch - GUTTER, height: HEADING + inner + MARGIN };
  return {
    width,
    boxes,
    height: frame.height + 2 * MARGIN,
    frames: columns.map(({ space, x }) => ({ space, x, ...frame })),
    wires: routes.map((route) => {
      const [from, to] = [boxOf(route.from), boxOf(route.to)];
      const isNear = to.x >= from.x && to.x - from.x < 1.5 * pitch;
      return {
        ...route,
        path: (from.space === to.space ? withinSpace : betweenSpaces)(from, to),
        isQuiet: from.isMachinery || to.isMachinery || !isNear,
      };
    }),
  };
}
