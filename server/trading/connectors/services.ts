/** What a desk can connect to. It has no imports, so that forms can use it. */
export const SERVICES = {
  finnhub: { title: "Finnhub", fields: { key: "API key" } },
  alpaca: { title: "Alpaca", fields: { key: "Key ID", secret: "Secret key" } },
  binance: { title: "Binance", fields: { key: "API key", secret: "Secret key" } },
  okx: { title: "OKX", fields: { key: "API key", secret: "Secret key", passphrase: "Passphrase" } },
} as const;

export type Service = keyof typeof SERVICES;

export const VENUES = ["alpaca", "binance", "okx"] as const;

type VenueName = (typeof VENUES)[number];

export const QUOTE_FEEDS = {
  "alpaca-polled": { title: "Alpaca, polled", service: "alpaca", venue: "alpaca", freshForMs: 60_000 },
  "alpaca-stream": { title: "Alpaca, streamed", service: "alpaca", venue: "alpaca", freshForMs: 5_000 },
  "finnhub-polled": { title: "Finnhub, polled", service: "finnhub", venue: "alpaca", freshForMs: 60_000 },
  "finnhub-stream": { title: "Finnhub, streamed", service: "finnhub", venue: "alpaca", freshForMs: 5_000 },
  binance: { title: "Binance, polled", service: "binance", venue: "binance", freshForMs: 60_000 },
  okx: { title: "OKX, polled", service: "okx", venue: "okx", freshForMs: 60_000 },
} as const satisfies Record<string, { title: string; service: Service; venue: VenueName; freshForMs: number }>;

export type QuoteFeed = keyof typeof QUOTE_FEEDS;

export const QUOTE_FEED_NAMES = Object.keys(QUOTE_FEEDS) as [QuoteFeed, ...QuoteFeed[]];

/** Who takes a live desk's orders: the built-in paper broker, or an account at its feed's venue. */
export const ACCOUNTS = ["paper", "sandbox", "real"] as const;

export type AccountKind = (typeof ACCOUNTS)[number];

/** One set of keys. A venue's sandbox and its real-money account each have their own. */
export interface Connection {
  service: Service;
  isReal: boolean;
}

export const CONNECTIONS: Connection[] = [
  { service: "finnhub", isReal: false },
  ...VENUES.flatMap((service) => [false, true].map((isReal) => ({ service, isReal }))),
];

export function connectionTitle({ service, isReal }: Connection): string {
  return service === "finnhub"
    ? SERVICES[service].title
    : `${SERVICES[service].title} ${isReal ? "real money" : "sandbox"}`;
}

export interface LiveSetup {
  quotes: QuoteFeed;
  account: AccountKind;
}

export function venueOf({ quotes, account }: LiveSetup): Connection & { service: VenueName } {
  return { service: QUOTE_FEEDS[quotes].venue, isReal: account === "real" };
}

export function brokerTitle(setup: LiveSetup): string {
  return setup.account === "paper" ? "Paper broker" : connectionTitle(venueOf(setup));
}

/** The keys that a desk cannot run without. Shares get their history from Alpaca, and an exchange's prices are public. */
export function connectionsNeeded(setup: LiveSetup): Connection[] {
  const venue = venueOf(setup);
  return [
    ...(venue.service === "alpaca" || setup.account !== "paper" ? [venue] : []),
    ...(QUOTE_FEEDS[setup.quotes].service === "finnhub" ? [{ service: "finnhub" as const, isReal: false }] : []),
  ];
}
