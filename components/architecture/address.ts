import { createSerializer, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { LAYER_IDS, type LayerId } from "@/server/orchestrator/explorer/names";

export const DIRECTIONS = { up: "Bottom-up", down: "Top-down" };

type Direction = keyof typeof DIRECTIONS;

const KEPT = { desk: parseAsString, read: parseAsStringLiteral<Direction>(["up", "down"]).withDefault("up") };

const withKept = createSerializer(KEPT);

interface Reading {
  direction: Direction;
  /** The layers in the order in which they are read. */
  order: readonly LayerId[];
  turn(direction: Direction): void;
  /** An address within the explorer that keeps the desk and the direction. */
  hrefOf(part?: LayerId | "map"): string;
}

export function useReading(): Reading {
  const [kept, set] = useQueryStates(KEPT);
  return {
    direction: kept.read,
    order: kept.read === "up" ? LAYER_IDS : LAYER_IDS.toReversed(),
    turn: (read) => void set({ read }),
    hrefOf: (part) => withKept(part ? `/architecture/${part}` : "/architecture", kept),
  };
}
