import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";
import { tape } from "@/server/trading/market/tape";

const SYMBOLS_NAMED = 12;

const bare = (symbol: string): string => symbol.toUpperCase().replaceAll(/[-./_]/g, "");

/** Vendors spell one instrument as BRK-B and BRK.B, or BTCUSDT and BTC/USDT. */
export function isSameSymbol(one: string, other: string): boolean {
  return one === other || bare(one) === bare(other);
}

/** A symbol as the desk's feed spells it. Throws if the desk has no price for it. */
export function symbolOnFeed(name: string, state: StateReader): string {
  const { prices } = state.read(tape);
  if (Object.hasOwn(prices, name)) return name;
  const listed = Object.keys(prices).sort();
  const [symbol, ...others] = listed.filter((candidate) => isSameSymbol(candidate, name));
  if (symbol && others.length === 0) return symbol;
  const some = listed.slice(0, SYMBOLS_NAMED).join(", ") + (listed.length > SYMBOLS_NAMED ? " and more" : "");
  throw new CountersignError("invalid", `This desk has no price for ${name}.${some && ` It has ${some}.`}`);
}
