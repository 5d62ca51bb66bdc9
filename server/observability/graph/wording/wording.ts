import type { DeskEvent, EventType } from "@/server/mesh/event";
import type { EventTone, Stage } from "@/server/observability/graph/labels";
import { formatLabel, formatMoney, formatNumber, formatPercent } from "@/server/platform/figures";
import type { Terms } from "@/server/trading/orders/terms";

export interface Description {
  stage: Stage;
  /** What happened, in a few words. */
  title: string;
  /** The figures or the reason. It may be empty. */
  summary: string;
  tone: EventTone;
  /** Routine record-keeping, which a graph folds away. */
  minor: boolean;
}

/** Turns the id of a person, or of whatever stands in for one, into words. */
export type NameOf = (actor: string) => string;

type Words = Pick<Description, "title"> & Partial<Description>;

export type Wording = readonly [type: string, describe: (event: DeskEvent, nameOf: NameOf) => Description | undefined];

/** How one type of event reads. A payload that no longer fits its schema gets no description from here. */
export function wording<Payload>(
  type: Pick<EventType<Payload>, "name" | "schema">,
  stage: Stage,
  say: (payload: Payload, event: DeskEvent, nameOf: NameOf) => Words,
): Wording {
  return [
    type.name,
    (event, nameOf) => {
      const parsed = type.schema.safeParse(event.payload);
      if (!parsed.success) return undefined;
      const { summary = "", tone = "neutral", minor = false, ...words } = say(parsed.data, event, nameOf);
      return { stage, summary, tone, minor, ...words };
    },
  ];
}

export function percent(share: number): string {
  return formatPercent(share, { digits: 0 });
}

export function signed(value: number): string {
  return formatNumber(value, { digits: 2, signed: true });
}

export { formatCount as count, formatList as listed } from "@/server/platform/figures";

export function orderWords({ side, quantity, symbol }: Omit<Terms, "limitPrice">): string {
  return `${formatLabel(side)} ${formatNumber(quantity)} ${symbol}`;
}

/** Prices under a dollar need more than cents. */
export function price(dollars: string | number): string {
  return formatMoney(dollars, { digits: Number(dollars) < 1 ? 4 : 2 });
}
