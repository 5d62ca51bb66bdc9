import { z } from "zod";
import { CLASSIFICATIONS } from "@/server/mesh/classification";
import { assertRunnable } from "@/server/orchestrator/backtest";
import { folderFeed, importedFeed, loadMarket } from "@/server/orchestrator/feeds";
import { backtestConfig, startBacktest } from "@/server/orchestrator/manage/backtests";
import { dataFolderPath } from "@/server/orchestrator/manage/data-folders";
import { folderBacktestRequest } from "@/server/orchestrator/manage/requests";
import { defineJob } from "./kind";

/** Reads and checks a data folder or imported prices, which is too slow for a request, and makes a backtest only if it is sound. */
export const folderBacktestJob = defineJob({
  name: "folder-backtest",
  queue: "short",
  input: z.object({
    request: folderBacktestRequest,
    by: z.object({ id: z.string(), clearance: z.enum(CLASSIFICATIONS) }),
  }),
  async run({ request, by }, { db, conclude }) {
    const inFolder = request.folder === undefined ? undefined : await folderFeed(await dataFolderPath(request.folder));
    const feed = inFolder?.feed ?? (await importedFeed(db, request.imported));
    const market = inFolder?.market ?? (await loadMarket(feed, db));
    const config = backtestConfig(request, { feed, from: request.from, to: request.to });
    assertRunnable(config, market);
    return conclude((tx) => startBacktest(tx, by, { name: request.name, config }));
  },
});
