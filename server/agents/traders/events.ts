import { z } from "zod";
import { FORECAST_TAG } from "@/server/agents/forecasts";
import { defineEvent } from "@/server/mesh/event";
import { choiceSchema, findingsSchema, judgementSchema } from "./answers";

const TRADER = { domain: "trader", classification: "confidential" } as const;

/** A run is the decision that this opens. With no `by`, it came by the schedule. */
export const CycleDue = defineEvent({
  ...TRADER,
  name: "trader.cycle-due",
  kind: "perception",
  schema: z.object({ by: z.string().optional() }),
});

export const CandidatesFound = defineEvent({
  ...TRADER,
  name: "trader.researched",
  kind: "inference",
  schema: findingsSchema,
});

export const TradeChosen = defineEvent({ ...TRADER, name: "trader.chosen", kind: "proposal", schema: choiceSchema });

export const ForecastStated = defineEvent({
  ...TRADER,
  name: "trader.forecast",
  kind: "hypothesis",
  tags: [FORECAST_TAG],
  schema: z.object({ forecast: z.number().min(0).max(1) }),
});

/** A model's opinion of the research, given afterwards. It changes nothing. */
export const SourcesJudged = defineEvent({
  ...TRADER,
  name: "trader.judged",
  kind: "inference",
  schema: judgementSchema,
});
