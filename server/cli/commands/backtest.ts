import { type Command, InvalidArgumentError, Option } from "commander";
import { backtestSummary } from "@/server/cli/backtest-summary";
import { wholeNumberBetween } from "@/server/cli/option-values";
import { markCheckFailed, type OutputOptions, printMessage, printResult, withDatabase } from "@/server/cli/output";
import { progressBar } from "@/server/cli/progress";
import { stopOnSignals } from "@/server/cli/stop-signal";
import type { Feed } from "@/server/orchestrator/config";
import { MINUTE_MS } from "@/server/platform/durations";
import { CountersignError } from "@/server/platform/errors";
import { formatCount } from "@/server/platform/figures";
import { round } from "@/server/platform/numbers";
import { parseInput } from "@/server/platform/parse";
import type { Market } from "@/server/trading/market/market";

interface BacktestOptions extends OutputOptions {
  data?: string;
  imported?: string | true;
  desk: string;
  from?: string;
  to?: string;
  seed: number;
  escalations: "approve" | "reject";
  policy?: string;
  name?: string;
  cash?: string;
  dedupeMinutes?: number;
  faults?: Record<string, number>;
}

function isoDate(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)) return text;
  throw new InvalidArgumentError("Give a date as YYYY-MM-DD.");
}

function faultRates(text: string): Record<string, number> {
  return Object.fromEntries(
    text
      .split(",")
      .map((pair) => pair.split("="))
      .map(([name = "", rate]) => [name.trim(), Number(rate || Number.NaN)]),
  );
}

export function register(program: Command): void {
  program
    .command("backtest")
    .description("replay a data folder or imported prices through a desk, with every gate and the whole record")
    .option("--data <dir>", "a folder with bars.csv")
    .addOption(
      new Option("--imported [symbols]", "run on imported prices: all, or some such as AAPL,MSFT").conflicts("data"),
    )
    .option(
      "--desk <kind>",
      "how the desk decides, such as council, value, macro, parity, growth, arena or swarm",
      "council",
    )
    .option("--from <date>", "the first day to trade; earlier data is history", isoDate)
    .option("--to <date>", "the last day to trade", isoDate)
    .option("--seed <n>", "the same seed gives the same fills", wholeNumberBetween(0, 2 ** 32 - 1), 1)
    .addOption(
      new Option("--escalations <answer>", "what the stand-in answers")
        .choices(["approve", "reject"])
        .default("approve"),
    )
    .option("--policy <file>", "rules to add to the published ones")
    .option("--name <id>", "the desk's name; the same name again continues from its last commit")
    .option(
      "--dedupe-minutes <n>",
      "how long a repeated event counts as a duplicate (default: 1440)",
      wholeNumberBetween(0, 525_600),
    )
    .option("--cash <dollars>", "the starting cash (default: 100000)")
    .option(
      "--faults <rates>",
      "make the paper broker misbehave, as in reject=0.1,delay=0.1,drop=0.1,repeat=0.1",
      faultRates,
    )
    .action(async (options: BacktestOptions) => {
      const { whilePulsing } = await import("@/server/cli/serve/pulse-thread");
      await whilePulsing(() => backtest(options));
    });
}

async function feedOf({ data, imported }: BacktestOptions): Promise<{ feed: Feed; market: Market }> {
  const { folderFeed, importedFeed, loadMarket } = await import("@/server/orchestrator/feeds");
  const { symbolListSchema } = await import("@/server/trading/files/symbol-list");
  if (data !== undefined) return folderFeed(data);
  if (imported === undefined) throw new CountersignError("invalid", "Say what to run on: --data <dir>, or --imported.");
  const symbols = parseInput(
    symbolListSchema,
    imported === true ? "" : imported,
    (problem) => `--imported: ${problem}.`,
  );
  return withDatabase(async (db) => {
    const feed = await importedFeed(db, symbols);
    return { feed, market: await loadMarket(feed, db) };
  });
}

async function backtest(options: BacktestOptions): Promise<void> {
  const { readPolicyFile } = await import("@/server/governance/policy/files");
  const { parsePolicy } = await import("@/server/governance/policy/parse");
  const { coversDesk } = await import("@/server/governance/policy/scope");
  const { prepareBacktest, runBacktest } = await import("@/server/orchestrator/backtest");
  const { backtestReport } = await import("@/server/orchestrator/backtest-report");
  const { deskConfigSchema } = await import("@/server/orchestrator/config");
  const { whileAnchoring } = await import("@/server/observability/audit/keep-anchored");
  const { cashSchema } = await import("@/server/orchestrator/manage/requests");
  const { modelSettings } = await import("@/server/agents/models/settings");
  const { whileCallingModel } = await import("@/server/orchestrator/jobs/model-calls");
  const { runCounts } = await import("@/server/orchestrator/runs/counts");
  const { sha256 } = await import("@/server/platform/hash");

  const model = modelSettings();
  const added = options.policy === undefined ? undefined : readPolicyFile(options.policy);
  const { feed, market } = await feedOf(options);
  const startCash = parseInput(cashSchema.optional(), options.cash, (problem) => `--cash: ${problem}.`);
  const asked = {
    template: options.desk,
    feed,
    from: options.from,
    to: options.to,
    seed: options.seed,
    startCash,
    faults: options.faults,
    addedPolicy: added && sha256(added.source),
    dedupeWindowMs: options.dedupeMinutes && options.dedupeMinutes * MINUTE_MS,
    standIn: { escalations: options.escalations, until: null },
  };
  const config = parseInput(
    deskConfigSchema,
    asked,
    (problem, field) => `--${field === "template" ? "desk" : field.replace(".", " ")}: ${problem}.`,
  );
  const identity = { name: options.name ?? "", template: config.template };
  if (added && !coversDesk(parsePolicy(added.source, added.name).scope, identity)) {
    throw new CountersignError("invalid", `${added.name}: Its scope leaves this backtest out, so it would do nothing.`);
  }

  const { signal } = stopOnSignals();
  await withDatabase(async (db) => {
    const started = performance.now();
    const desk = await prepareBacktest(db, { name: options.name, config, added }, market);
    if (model && (config.template !== "council" || model.councillors.length > 0))
      printMessage(`${model.name} may already know how this period turned out, which would flatter the result.`);
    const bar = progressBar();
    const run = (): ReturnType<typeof runBacktest> =>
      runBacktest(db, desk, market, {
        signal,
        onDay: (done, total, date) => bar.update(done, total, `${desk.name}  ${date}`),
        onWait: (reason) => printMessage(`Waiting, as ${reason}.`),
      });
    const end = await whileAnchoring(db, () => whileCallingModel(db, run, signal)).finally(bar.finish);
    const seconds = round((performance.now() - started) / 1000, 2);

    const report = await backtestReport(db, desk.name);
    printResult(options, { ...report, seconds }, backtestSummary(report, seconds, market.benchmarkName));
    const { failed, lastFailure } = await runCounts(db, { id: desk.id, lastSeq: report.events });
    if (failed > 0) printMessage(`${formatCount(failed, "run")} failed. The last: ${lastFailure}`);
    if (end === "halted")
      printMessage(
        `${desk.name} was halted. Once it is resumed, the same command with --name ${desk.name} continues it.`,
      );
    if (end === "stopped")
      printMessage(`${desk.name} was stopped. The same command with --name ${desk.name} continues it.`);
    if (end !== "finished" || report.results["agent-failed"] === report.decisions) markCheckFailed();
  });
}
