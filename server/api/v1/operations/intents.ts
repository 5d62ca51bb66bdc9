import { between } from "drizzle-orm";
import { z } from "zod";
import { events as eventRows } from "@/db/schema/events";
import { act, commonFields, eventId, share, symbol } from "@/server/api/v1/act";
import { idempotencyKey, operation, waitSeconds } from "@/server/api/v1/operation";
import { eventAt, storeOf } from "@/server/api/v1/readable";
import { badFields } from "@/server/api/v1/refusal";
import { verdictIn, verdictSchema } from "@/server/api/v1/verdict";
import { untilCommitted } from "@/server/orchestrator/changes";
import { decimal } from "@/server/trading/money";
import { sideSchema } from "@/server/trading/orders/terms";
import { Intent } from "@/server/transactions/outcomes";

const AMOUNT = "Expected more than zero and under a trillion, with at most 12 decimals";
const DIGITS = /^(?=.*[1-9])\d{1,12}(\.\d{1,12})?$/;

const amount = z
  .union([z.string().max(32), z.number().transform((value) => decimal(value).toFixed())], AMOUNT)
  .pipe(z.string().regex(DIGITS, AMOUNT));

export const submitIntent = operation({
  name: "submit_intent",
  method: "POST",
  path: "/intents",
  scope: "trade",
  description: "Ask for a limit order. The answer is the gate's committed verdict.",
  input: z.strictObject({
    symbol,
    side: sideSchema,
    quantity: amount,
    limitPrice: amount.optional().describe("Left out, as far beyond the last price as the desk's own orders go."),
    confidence: share,
    observe: z.boolean().default(false).describe("Get the verdict only. Nothing is reserved or sent."),
    ...commonFields,
    idempotencyKey,
  }),
  output: verdictSchema,
  async run({ idempotencyKey: key, confidence, causedBy, ...order }, call) {
    const { first, last } = await act(
      call,
      { is: "intent", key, ...order },
      { symbol: order.symbol, confidence, causedBy },
    );
    return verdictIn(await storeOf(call).read(between(eventRows.seq, first, last)), call.bearer);
  },
});

export const getVerdict = operation({
  name: "get_verdict",
  method: "GET",
  path: "/verdict",
  scope: "trade",
  description: "Get where one of the agent's intents stands, or wait for a person's answer or for its end.",
  input: z.strictObject({
    intent: eventId,
    wait: waitSeconds.describe("Seconds to wait. When they are over, the answer is where it stands."),
    until: z.enum(["answered", "closed"]).default("closed"),
  }),
  output: verdictSchema,
  async run({ intent: id, wait, until }, call) {
    const { db, bearer, signal } = call;
    const intent = await eventAt(call, id);
    if (!intent || !Intent.is(intent) || intent.source !== bearer.agent)
      throw badFields({ intent: "This agent has filed no such intent" });
    const read = async (): Promise<z.infer<typeof verdictSchema>> =>
      verdictIn(await storeOf(call).inDecision(intent.seq), bearer);
    const isDone = ({ state }: { state: string }): boolean =>
      state === "closed" || (until === "answered" && state === "working");
    const look = (): Promise<z.infer<typeof verdictSchema> | null> => read().then((now) => (isDone(now) ? now : null));
    return (await untilCommitted(db, bearer.desk.name, look, wait * 1000, signal)) ?? read();
  },
});
