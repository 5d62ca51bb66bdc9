/** What a rule can see. Money is in dollars, and ratios are fractions of 1. Every number is finite. */
export interface Facts {
  order: {
    symbol: string;
    sector: string;
    side: "buy" | "sell";
    quantity: number;
    limitPrice: number;
    /** Quantity times the limit price. */
    notional: number;
    /** This order plus those on the same side of this name in the last 10 minutes. */
    recentNotional: number;
    /** Distance of the limit price from the last price, as a share of the last price. */
    priceDeviation: number;
    confidence: number;
  };
  /** Values count the position and every open order, with this order included where they say "after". */
  position: { quantity: number; value: number; valueAfter: number; sectorValueAfter: number };
  portfolio: {
    /** Always above zero. */
    nav: number;
    /** Cash that no open order has reserved. */
    cash: number;
    exposureAfter: number;
    namesAfter: number;
    /** Orders before this one. */
    ordersLastMinute: number;
    ordersToday: number;
  };
  risk: {
    /** One-day historical VaR after the trade, as a share of NAV. */
    var95: number;
    var99: number;
    /** Annualised volatility of the instrument. */
    volatility: number;
    score: number;
    level: "LOW" | "MEDIUM" | "HIGH" | "CRITICAL";
    drawdown: number;
    /** Today's loss as a share of yesterday's NAV; negative for a gain. */
    dayLoss: number;
    losingStreak: number;
    /** Trading days since the last losing trade. */
    daysSinceLoss: number;
  };
  consensus: { spread: number; dissent: boolean; margin: number };
  agent: { id: string; level: number; trust: number };
  market: { lastPrice: number; historyDays: number };
  /** On the exchange's clock. */
  time: { date: string; weekday: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun"; hour: number; minute: number };
}

/** What is known with no order in hand. Rules that halt or go reduce-only are checked on these as prices move. */
export interface AccountFacts {
  portfolio: Pick<Facts["portfolio"], "nav" | "cash" | "ordersLastMinute" | "ordersToday">;
  risk: Pick<Facts["risk"], "drawdown" | "dayLoss" | "losingStreak" | "daysSinceLoss">;
  time: Facts["time"];
}
