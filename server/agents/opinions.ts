import { z } from "zod";
import type { PollBallot } from "@/server/consensus/tally";
import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { clamp, round } from "@/server/platform/numbers";
import { ForecastStated } from "./traders/events";

/** One vote of a strategy or a swarm's trader. */
export const opinionSchema = z.object({
  option: z.enum(["buy", "sell", "hold"]),
  confidence: z.number().min(0).max(1),
  reason: z.string().trim().min(1).max(600),
});

export type Opinion = z.infer<typeof opinionSchema>;

/** A voter's authority: none in shadow, and otherwise the same for all. */
export type Franchise = (voter: string, state: StateReader) => number;

/** Price rules have small edges, so full confidence moves a forecast only this far from the base rate. */
const LARGEST_EDGE = 0.05;

/** `strength` is 1 where a rule just fires, which gives 0.5. Confidence rises from there to 0.9. */
export function opinion(option: Opinion["option"], strength: number, reason: string): Opinion {
  return { option, confidence: round(clamp(0.3 + 0.2 * Math.abs(strength), 0.3, 0.9), 2), reason };
}

/** A Buy or a Sell is a forecast too, on which its voter earns trust. */
export function forecastOf({ option, confidence }: Opinion, symbol: string, rate: number): Draft[] {
  if (option === "hold") return [];
  const forecast = round(clamp(rate + (option === "buy" ? 1 : -1) * confidence * LARGEST_EDGE, 0, 1));
  return [ForecastStated.draft({ forecast }, { subject: symbol })];
}

export function ballotOf(
  voter: string,
  { option, confidence, reason }: Opinion,
  authority: number,
  tookMs = 0,
): PollBallot & Opinion {
  return { voter, option, confidence, reason, authority, trust: 1, tookMs };
}
