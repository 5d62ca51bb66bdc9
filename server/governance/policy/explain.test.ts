import { expect, test } from "vitest";
import { stringify } from "yaml";
import { explainRule } from "./explain";
import { parsePolicy } from "./parse";

function explain(rule: object, rest = {}) {
  const source = stringify({ rules: [{ id: "rule", effect: "deny", ...rule }], ...rest });
  return explainRule(parsePolicy(source, "test").rules[0]);
}

test.each([
  [
    'order.side == "buy" && position.valueAfter / portfolio.nav > 0.08',
    "Deny a buy when the position after the order is more than 8% of NAV.",
  ],
  [
    "portfolio.nav * 0.07 <= position.valueAfter",
    "Deny an order when the position after the order is at least 7% of NAV.",
  ],
  ['order.side == "sell" && 8000.5 < order.notional', "Deny a sale when the order's value is more than $8,000.50."],
  [
    'order.side == "buy" || consensus.dissent && !(time.date < "2024-01-02")',
    "Deny an order when the side is buy or (the scorers dissent and the date is on or after 2024-01-02).",
  ],
  [
    "!(time.hour >= 10 && time.hour < 16)",
    "Deny an order when it is not true that (the hour is at least 10 and the hour is less than 16).",
  ],
  [
    "(portfolio.cash - order.notional) * 2 < min(500, position.value)",
    "Deny an order when (free cash minus the order's value) times 2 is less than the smaller of $500 and the position before the order.",
  ],
])("%s", (when, reading) => {
  expect(explain({ when })).toBe(reading);
});

test("lists", () => {
  const when = "size(lists.allowed) > 0 && !(order.symbol in lists.allowed)";
  expect(explain({ when }, { lists: { allowed: [] } })).toBe(
    "Deny an order when the allowed list is not empty and the symbol is not on the allowed list.",
  );
});

test.each([
  [{ effect: "escalate", approvers: 2, agent: "sizer" }, "Ask 2 people to approve an order by the agent sizer when"],
  [{ effect: "revise", space: "risk" }, "Send an order from the risk space back for revision when"],
  [{ effect: "reduce-only", days: 3 }, "Allow only sales for the rest of the day and the next 3 trading days when"],
  [{ effect: "halt" }, "Halt the desk when"],
])("%j", (rule, opening) => {
  const when = "risk.dayLoss > 0.02";
  expect(explain({ when, ...rule })).toBe(`${opening} today's loss is more than 2%.`);
  expect(explain({ when, ...rule, shadow: true })).toMatch(/ In shadow: recorded, but not enforced\.$/);
});
