import { z } from "zod";
import { variantSchema } from "@/server/agents/council/scorers/variants";
import { RequestOpened } from "@/server/governance/approvals/requests";
import type { Draft } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { MarketOpened } from "@/server/trading/market/events";
import { ApprovalRequest, RequestClosed } from "@/server/transactions/outcomes";
import { levelSchema } from "./autonomy";
import { evidenceSchema } from "./evidence";

const common = { evidence: evidenceSchema, version: z.string().nullable(), date: z.string() };

/** A request for more authority, as approvers are shown it. */
export const petitionSchema = z.discriminatedUnion("for", [
  z.object({ ...common, for: z.literal("promotion"), from: levelSchema, to: levelSchema, holds: levelSchema }),
  z.object({ ...common, for: z.literal("grant"), from: levelSchema, to: levelSchema, days: z.int() }),
  z.object({ ...common, for: z.literal("variant"), variant: variantSchema, reason: z.string() }),
  z.object({
    ...common,
    for: z.literal("adoption"),
    experiment: z.int(),
    variant: variantSchema,
    control: variantSchema,
    result: z.object({
      days: z.int(),
      forecasts: z.int(),
      advantage: z.number(),
      reached: z.number(),
      needed: z.number(),
    }),
  }),
]);

export type Petition = z.infer<typeof petitionSchema>;

/** More authority takes a second person. */
export function petitionDraft(agent: string, title: string, detail: Petition): Draft {
  return ApprovalRequest.draft(
    { topic: "promotion", agent, title, approvers: 2, detail },
    { classification: "internal" },
  );
}

/** After a no, the same agent does not ask again for this many trading days. */
const DAYS_AFTER_REJECTION = 60;

interface Filed {
  request: number;
  agent: string;
  petition: Petition;
  isOpen: boolean;
  /** Trading days before the like may be asked again. */
  wait: number;
}

/** The latest petition of each kind for each agent. */
export const petitions = defineProjection<Record<string, Filed>>(
  "petitions",
  () => ({}),
  (on) => [
    on(RequestOpened, (filed, { seq: request, payload: { topic, agent, detail } }) => {
      const petition = topic === "promotion" ? petitionSchema.safeParse(detail).data : undefined;
      if (petition) filed[`${petition.for} ${agent}`] = { request, agent, petition, isOpen: true, wait: 0 };
    }),
    on(RequestClosed, (filed, { payload }) => {
      const closed = Object.values(filed).find(({ request }) => request === payload.request);
      if (closed)
        Object.assign(closed, { isOpen: false, wait: payload.state === "rejected" ? DAYS_AFTER_REJECTION : 0 });
    }),
    on(MarketOpened, (filed) => {
      for (const entry of Object.values(filed)) entry.wait = Math.max(0, entry.wait - 1);
    }),
  ],
);

export function petitionOf(kind: Petition["for"], agent: string, state: StateReader): Filed | undefined {
  return state.read(petitions)[`${kind} ${agent}`];
}
