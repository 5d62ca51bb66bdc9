// COUNTERSIGN_AGENTS=docs/examples/team-agents.mjs npm start
export default [
  {
    name: "trend",
    version: "1",
    role: "Buys a little of what has risen 10% in 20 days",
    desks: ["council"],

    consider({ bars, held, nav }) {
      if (bars.length <= 20) return undefined;
      const { close } = bars.at(-1);
      const change = close / bars.at(-21).close - 1;
      const forecast = change > 0 ? 0.55 : 0.45;
      const quantity = Math.floor((Number(nav) * 0.01) / close);
      if (change < 0.1 || Number(held) > 0 || quantity === 0) return { forecast };
      return { forecast, reason: "It has risen 10% in 20 days", order: { side: "buy", quantity, confidence: 0.6 } };
    },
  },
];
