import { decimal, sum } from "@/server/trading/money";
import { type CliOptions, runCli } from "./cli";

export async function backtestJson(args: string[], options: CliOptions) {
  const { status, stdout, stderr } = await runCli(["backtest", ...args, "--json"], options);
  if (status !== 0) throw new Error(`backtest exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** A report without what differs between two desks that did the same: their names and the time taken. */
export function outcomeOf({ desk, seconds: _, ...report }) {
  return {
    ...report,
    fills: report.fills.map((fill) => ({ ...fill, decision: fill.decision.replace(`${desk}.`, "") })),
  };
}

/** The books as an outsider would work them out from a report's fills, on data with no splits or dividends. */
export function booksFrom({ startCash, fills }, lastClose: (symbol: string) => number) {
  let cash = decimal(startCash);
  let lowestCash = cash;
  const shares = new Map();
  for (const { symbol, side, quantity, price, fee } of fills) {
    const signed = decimal(quantity).times(side === "buy" ? 1 : -1);
    cash = cash.minus(signed.times(price)).minus(fee);
    if (cash.lt(lowestCash)) lowestCash = cash;
    shares.set(symbol, signed.plus(shares.get(symbol) ?? 0));
  }
  const held = [...shares].filter(([, quantity]) => !quantity.isZero());
  return {
    lowestCash: lowestCash.toNumber(),
    cash: cash.toFixed(2),
    nav: sum(held.map(([symbol, quantity]) => quantity.times(lastClose(symbol))))
      .plus(cash)
      .toFixed(2),
    positions: Object.fromEntries(held.map(([symbol, quantity]) => [symbol, quantity.toString()])),
  };
}
