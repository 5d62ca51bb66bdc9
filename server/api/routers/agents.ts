import { z } from "zod";
import { approverRecords } from "@/server/api/agents/approvers";
import {
  agentInput,
  askToGrant,
  grantInput,
  restrain,
  restraintInput,
  reviewInput,
} from "@/server/api/agents/change-level";
import { profile, violationsOf } from "@/server/api/agents/profile";
import { roster } from "@/server/api/agents/roster";
import { procedure, router } from "@/server/api/trpc";

const deskInput = agentInput.pick({ desk: true });

export const agentsRouter = router({
  roster: procedure("read")
    .input(deskInput)
    .query(({ ctx, input }) => roster(ctx.db, ctx.person, input.desk)),

  profile: procedure("read")
    .input(agentInput)
    .query(({ ctx, input }) => profile(ctx.db, ctx.person, input)),

  violations: procedure("read")
    .input(agentInput.extend({ cursor: z.int().optional() }))
    .query(({ ctx, input }) => violationsOf(ctx.db, ctx.person, input)),

  approvers: procedure("read")
    .input(deskInput)
    .query(({ ctx, input }) => approverRecords(ctx.db, ctx.person, input.desk)),

  demote: procedure("demote")
    .input(restraintInput)
    .mutation(({ ctx, input }) => restrain(ctx.db, ctx.person, "demote", input)),

  revoke: procedure("demote")
    .input(restraintInput)
    .mutation(({ ctx, input }) => restrain(ctx.db, ctx.person, "revoke", input)),

  clearFlag: procedure("agents.review")
    .input(reviewInput)
    .mutation(({ ctx, input }) => restrain(ctx.db, ctx.person, "clear-flag", input)),

  grant: procedure("approve")
    .input(grantInput)
    .mutation(({ ctx, input }) => askToGrant(ctx.db, ctx.person, input)),
});
