import type { BacktestReport } from "@/server/orchestrator/backtest-report";

const whole = new Intl.NumberFormat("en-US");
const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const signed = new Intl.NumberFormat("en-US", {
  style: "percent",
  minimumFractionDigits: 1,
  signDisplay: "exceptZero",
});

function row(label: string, ...cells: string[]): string {
  return `  ${label.padEnd(20)}${cells.map((cell) => cell.padStart(16)).join("")}`;
}

/** `benchmark` names what buy-and-hold bought. */
export function backtestSummary(report: BacktestReport, seconds: number, benchmark: string): string {
  const { desk, buyAndHold } = report.performance;
  const buys = report.fills.filter(({ side }) => side === "buy").length;
  const fees = report.fills.reduce((sum, { fee }) => sum + Number(fee), 0);
  const results = Object.entries(report.results).sort(([, a], [, b]) => b - a);
  const example = report.fills.at(-1)?.decision;
  return [
    `Backtest ${report.desk}, ${report.from} to ${report.to}`,
    "",
    row("", "This desk", "Buy and hold"),
    row(
      "Final value",
      dollars.format(Number(report.nav)),
      dollars.format(Math.round(Number(report.startCash) * (1 + buyAndHold.return))),
    ),
    row("Return", signed.format(desk.return), signed.format(buyAndHold.return)),
    row("Worst drawdown", signed.format(-desk.maxDrawdown), signed.format(-buyAndHold.maxDrawdown)),
    "",
    row("Decisions", whole.format(report.decisions)),
    ...results.map(([result, count]) => row(`  ${result.replaceAll("-", " ")}`, whole.format(count))),
    row("With dissent", whole.format(report.dissent)),
    row("Escalated", whole.format(report.escalations)),
    row("Buys and sells", `${whole.format(buys)} and ${whole.format(report.fills.length - buys)}`),
    row("Fees", dollars.format(fees)),
    row("Cash at the end", dollars.format(Number(report.cash))),
    "",
    `${whole.format(report.events)} events are stored. This run took ${seconds.toFixed(1)} s.`,
    `Buy and hold is ${benchmark}, without dividends or costs. A stand-in, not a person, answered the escalations.`,
    "A backtest is no evidence of future profit.",
    ...(example ? [`To see why the last trade happened: countersign decision show ${example}`] : []),
  ].join("\n");
}
