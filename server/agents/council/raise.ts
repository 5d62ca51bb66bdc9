import { round } from "@/server/platform/numbers";

export interface Raised {
  reason: string;
  confidence: number;
}

type Bars = Partial<Record<"entry" | "caution" | "exit", { value: number }>>;

/** The bull raises a buy and the bear an exit, once past the settings that the plan read. Null if it falls short. */
export function raise(
  move: "buy" | "exit",
  { bull, bear }: { bull: number; bear: number },
  { entry, caution, exit }: Bars,
): Raised | null {
  const mean = (bull + bear) / 2;
  if (move === "buy" && entry && bull >= entry.value + (caution?.value ?? 0))
    return { reason: `The bull is at ${Math.round(bull * 100)}%`, confidence: round(mean) };
  if (move === "exit" && exit && bear <= exit.value)
    return { reason: `The bear is at ${Math.round(bear * 100)}%`, confidence: round(1 - mean) };
  return null;
}
