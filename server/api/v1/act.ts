import { z } from "zod";
import { formatId } from "@/server/mesh/ids";
import type { OutsideAct } from "@/server/orchestrator/outside/acts";
import { isCountersignError } from "@/server/platform/errors";
import { type Call, idempotencyKey } from "./operation";
import { parentsNamed, storeOf } from "./readable";
import { badFields } from "./refusal";
import { sendOnce, TAKE_WITHIN_MS } from "./send-once";

const MAX_JOINED_SIZE = 100;

/** Postgres cannot store a NUL as text, nor half of a surrogate pair. */
export function text(most: number): z.ZodString {
  return z
    .string()
    .min(1)
    .max(most)
    .refine((value) => !/[\0\p{Cs}]/u.test(value), "Expected well-formed text with no NUL");
}

export const share = z.number().min(0).max(1);

export const symbol = text(32).describe("An instrument that the desk has a price for.");

export const eventId = z.string().max(80).describe("An event's id, such as council.1204.");

export const commonFields = {
  causedBy: z
    .array(eventId)
    .max(20)
    .default([])
    .describe("The events that led to this. The agent must be allowed to read them."),
  idempotencyKey: idempotencyKey.optional(),
};

export const published = z.object({
  id: z.string().describe("The event's id, which later calls can name in causedBy."),
});

type Placing = Pick<OutsideAct, "symbol" | "confidence"> & { causedBy?: string[] };

/** An event joins the first decision among its causes, whose graph must stay whole however much agents have to add. */
async function assertRoomIn(call: Call, decision: number | null | undefined): Promise<void> {
  if (!decision || (await storeOf(call).inDecision(decision, MAX_JOINED_SIZE)).length < MAX_JOINED_SIZE) return;
  throw badFields({ causedBy: `Nothing can be added to a decision that has ${MAX_JOINED_SIZE} events` });
}

/** Has the desk publish an act in the agent's name, and returns the range of events that it led to. */
export async function act(
  call: Call,
  what: OutsideAct["act"],
  { symbol, confidence, causedBy = [] }: Placing = {},
): Promise<{ id: string; first: number; last: number }> {
  const { agent, desk } = call.bearer;
  const placing = { symbol, confidence, causedBy: await parentsNamed(call, causedBy) };
  if (what.is !== "intent") await assertRoomIn(call, placing.causedBy.find(({ decision }) => decision)?.decision);
  try {
    const range = await sendOnce(call, {
      do: "outside",
      agent,
      act: what,
      ...placing,
      takeBy: Date.now() + TAKE_WITHIN_MS,
    });
    return { ...range, id: formatId(desk.name, range.first) };
  } catch (error) {
    // The symbol is the one field that only the desk can judge.
    throw isCountersignError(error) && error.code === "invalid" ? badFields({ symbol: error.message }) : error;
  }
}
