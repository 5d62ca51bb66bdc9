import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";

/** Dry run checks everything and sends nothing. Two-phase has a person confirm every order. */
export const modeSchema = z.enum(["dry-run", "two-phase", "direct"]);

export type Mode = z.infer<typeof modeSchema>;

export const ModeSet = defineEvent({
  name: "policy.mode-set",
  kind: "decision",
  domain: "policy",
  audit: "mode",
  schema: z.object({ mode: modeSchema, by: z.string() }),
});

export const executionMode = defineProjection<{ mode: Mode }>(
  "mode",
  () => ({ mode: "dry-run" }),
  (on) => [
    on(ModeSet, (state, { payload }) => {
      state.mode = payload.mode;
    }),
  ],
);
