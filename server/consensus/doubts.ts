import { z } from "zod";
import { defineEvent, type PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";

const doubtSchema = z.object({
  accuracy: z.number(),
  threshold: z.number(),
  /** Null where its accuracy is low overall. */
  regime: z.string().nullable(),
});

export type Doubt = z.infer<typeof doubtSchema>;

/** The voters that the calibrator doubts, and the subjects that it has parked, from now on. */
export const DoubtsChanged = defineEvent({
  name: "consensus.doubts",
  kind: "decision",
  domain: "consensus",
  classification: "internal",
  audit: "trust",
  schema: z.object({ voters: z.record(z.string(), doubtSchema), parked: z.array(z.string()) }),
});

/** A consensus rests on a voter whose accuracy has fallen. It overturns nothing, and is there for people to read. */
export const Challenged = defineEvent({
  name: "consensus.challenged",
  kind: "inference",
  domain: "consensus",
  posted: true,
  schema: z.object({ voters: z.record(z.string(), doubtSchema) }),
});

type Doubts = PayloadOf<typeof DoubtsChanged>;

export const doubts = defineProjection<Doubts>(
  "doubts",
  () => ({ voters: {}, parked: [] }),
  (on) => [
    on(DoubtsChanged, (state, { payload }) => {
      Object.assign(state, payload);
    }),
  ],
);

export function isParked(subject: string | null, state: StateReader): boolean {
  return subject !== null && state.read(doubts).parked.includes(subject);
}
