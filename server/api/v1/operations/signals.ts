import { z } from "zod";
import { type OutsideSignal, outsideSignalSchema } from "@/server/agents/outside-signal";
import { type Call, idempotencyKey, operation } from "@/server/api/v1/operation";
import { Refusal } from "@/server/api/v1/refusal";
import { sendOnce } from "@/server/api/v1/send-once";
import { formatId } from "@/server/mesh/ids";
import { deskStatistics, statisticsSchema } from "@/server/orchestrator/arena/statistics";
import { MAX_BARS_A_PAGE, trajectoryPage, trajectorySchema } from "@/server/orchestrator/arena/trajectory";
import { deskNamed } from "@/server/orchestrator/registry";
import { assertSeesAccounts } from "@/server/orchestrator/views/clearance";
import { CountersignError } from "@/server/platform/errors";
import { sideSchema } from "@/server/trading/orders/terms";

const { symbol, quantity, confidence, reason } = outsideSignalSchema.shape;
const started = z.object({ decision: z.string().describe("The decision that it opened.") });

type Sent = Omit<OutsideSignal, "key"> & { idempotencyKey: string };

async function send(
  template: string,
  { idempotencyKey: key, ...signal }: Sent,
  call: Call,
): Promise<{ decision: string }> {
  const { db, bearer } = call;
  if (bearer.observeOnly) throw new Refusal(403, "This agent may only observe.");
  const { name, config } = await deskNamed(db, bearer.desk.name);
  if (config.template !== template)
    throw new CountersignError(
      "conflict",
      `This is for ${template} desks, and ${name} is of the kind ${config.template}.`,
    );
  const { first } = await sendOnce(call, {
    do: "run",
    by: bearer.agent,
    signal: { ...signal, key: `${bearer.agent} ${key}` },
  });
  return { decision: formatId(name, first) };
}

export const DESK_SIGNALS = [
  operation({
    name: "trigger_arena",
    method: "POST",
    path: "/arena/runs",
    scope: "signal",
    description: "Have an arena desk's strategies weigh an instrument now.",
    input: z.strictObject({ idempotencyKey, symbol }),
    output: started,
    run: (input, call) => send("arena", input, call),
  }),
  operation({
    name: "inject_signal",
    method: "POST",
    path: "/swarm/signals",
    scope: "signal",
    description:
      "Give a swarm desk a signal. It meets the veto, the vote and the gates. With no quantity, a buy is 4% of NAV and a sale is the whole position.",
    input: z.strictObject({ idempotencyKey, symbol, side: sideSchema, quantity, confidence, reason }),
    output: started,
    run: (input, call) => send("swarm", input, call),
  }),
  operation({
    name: "get_statistics",
    method: "GET",
    path: "/statistics",
    scope: "read",
    description: "Count the desk's decisions, votes, verdicts and signals. It needs confidential clearance.",
    input: z.strictObject({}),
    output: statisticsSchema,
    async run(_, { db, bearer }) {
      assertSeesAccounts(bearer.clearance);
      return deskStatistics(db, await deskNamed(db, bearer.desk.name));
    },
  }),
  operation({
    name: "get_trajectory",
    method: "GET",
    path: "/swarm/trajectory",
    scope: "read",
    description: "Read a page of a swarm desk's trajectory. It needs confidential clearance.",
    input: z.strictObject({
      after: z.coerce.number().int().min(0).default(0),
      limit: z.coerce.number().int().min(1).max(MAX_BARS_A_PAGE).default(100),
    }),
    output: trajectorySchema.extend({ next: z.int().nullable().describe("The next page's `after`. Null at the end.") }),
    run: async (input, { db, bearer }) =>
      trajectoryPage(db, await deskNamed(db, bearer.desk.name), bearer.clearance, input),
  }),
];
