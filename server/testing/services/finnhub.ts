import { type Answer, type Call, MOCK_KEYS, type World } from "./world";

const REPORT = {
  ic: [
    { concept: "us-gaap_Revenues", value: 900 },
    { concept: "us-gaap_NetIncomeLoss", value: "N/A" },
  ],
};

const RESEARCH: Record<string, unknown> = {
  "/stock/profile2": { name: "Mock Company", finnhubIndustry: "Technology" },
  "/company-news": [
    {
      datetime: Date.parse("2026-03-09T18:00Z") / 1000,
      headline: "A great win",
      source: "Wire",
      url: "https://example.com/1",
    },
  ],
  "/calendar/earnings": {
    earningsCalendar: [
      { date: "2026-03-10", hour: "amc", epsActual: null, epsEstimate: 1 },
      { date: "2026-02-26", hour: "amc", epsActual: 1.3, epsEstimate: 1 },
    ],
  },
  "/stock/financials-reported": { data: [{ year: 2025, filedDate: "2026-02-27 00:00:00", report: REPORT }] },
};

export function finnhub(world: World, { path, params, headers }: Call): Answer {
  if (headers["x-finnhub-token"] !== MOCK_KEYS.key) return [401, { error: "Invalid API key" }];
  const endpoint = path.replace("/api/v1", "");
  if (endpoint !== "/quote")
    return endpoint in RESEARCH ? [200, RESEARCH[endpoint]] : [403, { error: "Not in your plan" }];
  const { price = 0, at = 0 } = world.quote(params.symbol ?? "") ?? {};
  return [200, { c: price, d: null, dp: null, h: price, l: price, o: price, pc: price, t: Math.floor(at / 1000) }];
}
