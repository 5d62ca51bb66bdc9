import { z } from "zod";
import { VOTED_ON } from "@/server/agents/outside/events";
import { act, commonFields, published, share, symbol, text } from "@/server/api/v1/act";
import { operation } from "@/server/api/v1/operation";
import { CHOICES } from "@/server/consensus/tally";

const MAX_DATA_FIELDS = 50;

const reason = text(2_000).optional();
const tokens = z.int().min(0).max(1e9);

export const publish = operation({
  name: "publish",
  method: "POST",
  path: "/notes",
  scope: "publish",
  description: "Publish a note. If it names an event of a decision as its cause, it shows in that decision's graph.",
  input: z.strictObject({
    text: text(2_000),
    symbol: symbol.optional(),
    data: z
      .record(text(64), z.union([text(2_000), z.number(), z.boolean()]))
      .refine((data) => Object.keys(data).length <= MAX_DATA_FIELDS, `Expected at most ${MAX_DATA_FIELDS} fields`)
      .optional(),
    confidence: share.optional(),
    ...commonFields,
  }),
  output: published,
  run: (input, call) => act(call, { is: "note", payload: { text: input.text, data: input.data } }, input),
});

export const forecast = operation({
  name: "forecast",
  method: "POST",
  path: "/forecasts",
  scope: "forecast",
  description:
    "State the chance that an instrument closes higher five trading days later. It is scored from the close at which a replayed desk stands, or from a live desk's next. One for each instrument and close.",
  input: z.strictObject({ symbol, probability: share, reason, ...commonFields }),
  output: published,
  run: (input, call) =>
    act(call, { is: "forecast", payload: { forecast: input.probability, reason: input.reason } }, input),
});

export const vote = operation({
  name: "vote",
  method: "POST",
  path: "/votes",
  scope: "vote",
  description:
    "Vote ahead on a buy or an exit that the council may propose, through the next trading day. In shadow it is recorded and not counted.",
  input: z.strictObject({
    symbol,
    proposal: z.enum(VOTED_ON),
    choice: z.enum(CHOICES),
    confidence: share,
    reason,
    // No causes: the tally would inherit their classification, and the council could not read it.
    idempotencyKey: commonFields.idempotencyKey,
  }),
  output: published,
  run: ({ proposal, choice, reason, ...placing }, call) =>
    act(call, { is: "vote", payload: { proposal, choice, reason } }, placing),
});

export const reportCost = operation({
  name: "report_cost",
  method: "POST",
  path: "/costs",
  scope: "publish",
  description: "Report what a call to a model cost. It counts against today's budget, and is labelled self-reported.",
  input: z.strictObject({
    model: text(100),
    inputTokens: tokens,
    outputTokens: tokens,
    dollars: z
      .string()
      .regex(/^\d{1,9}(\.\d{1,12})?$/, 'Expected a decimal string, such as "0.0125"')
      .optional(),
    ...commonFields,
  }),
  output: published,
  run: ({ model, inputTokens, outputTokens, dollars = null, causedBy }, call) =>
    act(call, { is: "usage", payload: { model, inputTokens, outputTokens, dollars } }, { causedBy }),
});
