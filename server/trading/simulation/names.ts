import { required } from "@/server/platform/errors";
import type { Instrument } from "@/server/trading/market/rows";

const STEMS = [
  ...["Aardvark", "Bumblebee", "Capybara", "Dormouse", "Echidna", "Flamingo", "Gerbil", "Hedgehog", "Iguana"],
  ...["Jellyfish", "Kookaburra", "Lemming", "Manatee", "Narwhal", "Okapi", "Pangolin", "Quokka", "Raccoon"],
  ...["Seahorse", "Tapir", "Urchin", "Vole", "Wombat", "Xerus", "Yak"],
];

/** Eight trades against 25 stems: the counts share no factor, so every pairing comes up before any repeats. */
const TRADES = [
  { trade: "Circuits", sector: "Information Technology" },
  { trade: "Remedies", sector: "Health Care" },
  { trade: "Lending", sector: "Financials" },
  { trade: "Outfitters", sector: "Consumer Discretionary" },
  { trade: "Machinery", sector: "Industrials" },
  { trade: "Fuels", sector: "Energy" },
  { trade: "Pantry", sector: "Consumer Staples" },
  { trade: "Broadcasting", sector: "Communication Services" },
];

export const SECTORS = TRADES.map(({ sector }) => sector);

/** Six letters make a ticker longer than any on the NYSE or Nasdaq, so it cannot be taken for a real one. */
export function fictionalCompany(index: number): Instrument & { sector: string } {
  const stem = required(STEMS[index % STEMS.length], "stem");
  const { trade, sector } = required(TRADES[index % TRADES.length], "trade");
  const round = Math.floor(index / (STEMS.length * TRADES.length));
  const numeral = round === 0 ? "" : String(round + 1);
  const symbol = `${stem.slice(0, 3)}${trade.slice(0, 3)}${numeral}`.toUpperCase();
  return { symbol, name: `${stem} ${trade} ${numeral}`.trim(), sector };
}
