import { z } from "zod";
import { runBacktest } from "@/server/orchestrator/backtest";
import { loadMarket } from "@/server/orchestrator/feeds";
import { deskNamed } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { defineJob } from "./kind";

/** Runs a backtest's desk from its last commit to its end. */
export const backtestJob = defineJob({
  name: "backtest",
  queue: "long",
  input: z.object({ desk: z.string() }),
  async run({ desk }, { db, signal, report }) {
    const record = await deskNamed(db, desk);
    const end = await runBacktest(db, record, await loadMarket(record.config.feed, db), {
      signal,
      patienceMs: Infinity,
      onDay: (done, total, note) => report({ done, total, note }),
    });
    if (end === "halted") throw new CountersignError("conflict", `${desk} is halted. Resume it, then continue.`);
    return { desk };
  },
});
