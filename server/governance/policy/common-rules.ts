import Decimal from "decimal.js";
import { CountersignError } from "@/server/platform/errors";
import { formatMoney } from "@/server/platform/figures";
import type { ExampleText } from "./edit";
import type { Unit } from "./facts";
import { figureFrom, symbolsFrom } from "./typed-figure";

/** What a form's answers come to. */
interface Written {
  when: string;
  message: string;
  lists?: Record<string, string[]>;
  /** The last order that passes and the first that does not. */
  passes: Omit<ExampleText, "expect">;
  fails: Omit<ExampleText, "expect">;
}

interface CommonRule {
  id: string;
  group: "Limits" | "Lists" | "Hours";
  title: string;
  questions: { label: string; type: "figure" | "symbols" | "time"; initial: string }[];
  write(answers: string[]): Written;
}

const EXAMPLE_NAV = 100_000;

function positive(typed: string, unit: Unit): Decimal {
  const figure = new Decimal(figureFrom(typed, unit));
  if (figure.lte(0)) throw new CountersignError("invalid", "A limit must be above zero.");
  return figure;
}

function atTheCent(fact: string, limit: Decimal): Pick<Written, "passes" | "fails"> {
  const last = limit.toDecimalPlaces(2, Decimal.ROUND_DOWN);
  const example = (dollars: Decimal, outcome: string): Written["passes"] => ({
    name: `${formatMoney(dollars.toFixed())} ${outcome}`,
    facts: { [fact]: dollars.toFixed(2) },
  });
  return { passes: example(last, "passes"), fails: example(last.plus("0.01"), "fails") };
}

function shareLimit(id: string, title: string, fact: string, subject: string, initial: string): CommonRule {
  return {
    id,
    title,
    group: "Limits",
    questions: [{ label: "Limit, in % of NAV", type: "figure", initial }],
    write([typed = ""]) {
      const limit = positive(typed, "ratio");
      return {
        when: `order.side == "buy" && ${fact} / portfolio.nav > ${limit.toFixed()}`,
        message: `${subject} would be over ${limit.times(100).toFixed()}% of NAV.`,
        ...atTheCent(fact, limit.times(EXAMPLE_NAV)),
      };
    },
  };
}

const orderValue: CommonRule = {
  id: "order-value",
  group: "Limits",
  title: "Buys above a sum of dollars",
  questions: [{ label: "Limit, in dollars", type: "figure", initial: "10,000" }],
  write([typed = ""]) {
    const limit = positive(typed, "dollars");
    return {
      when: `order.side == "buy" && order.recentNotional > ${limit.toFixed()}`,
      message: `The order is over ${formatMoney(limit.toFixed())}.`,
      ...atTheCent("order.notional", limit),
    };
  },
};

function listRule(id: string, title: string, list: "restricted" | "allowed"): CommonRule {
  return {
    id,
    title,
    group: "Lists",
    questions: [{ label: "Symbols", type: "symbols", initial: "" }],
    write([typed = ""]) {
      const symbols = symbolsFrom(typed);
      const [first] = symbols;
      if (!first) throw new CountersignError("invalid", "Name at least one symbol.");
      const on = { name: `${first} is on the list`, facts: { "order.symbol": first } };
      const off = { name: "Another symbol is not", facts: { "order.symbol": "UNLISTED" } };
      const lists = { [list]: symbols };
      return list === "restricted"
        ? {
            lists,
            when: "order.symbol in lists.restricted",
            message: "This symbol is restricted.",
            passes: off,
            fails: on,
          }
        : {
            lists,
            when: "!(order.symbol in lists.allowed)",
            message: "This symbol is not allowed.",
            passes: on,
            fails: off,
          };
    },
  };
}

const MINUTE_OF_DAY = "time.hour * 60 + time.minute";
const DAY_MINUTES = 24 * 60;

function minuteOf(clock: string): number {
  const [, hour, minute] = /^([01]\d|2[0-3]):([0-5]\d)$/.exec(clock) ?? [];
  if (!hour) throw new CountersignError("invalid", "Give both times, such as 09:30.");
  return Number(hour) * 60 + Number(minute);
}

const hours: CommonRule = {
  id: "trading-hours",
  group: "Hours",
  title: "Buys outside set hours",
  questions: [
    { label: "From, New York time", type: "time", initial: "09:30" },
    { label: "Through", type: "time", initial: "17:00" },
  ],
  write([from = "", through = ""]) {
    const [first, last] = [minuteOf(from), minuteOf(through)];
    if (first >= last) throw new CountersignError("invalid", "The hours must end after they begin.");
    const at = (name: string, minutes: number): Written["passes"] => ({
      name,
      facts: { "time.hour": String(Math.floor(minutes / 60)), "time.minute": String(minutes % 60) },
    });
    return {
      when: `order.side == "buy" && (${MINUTE_OF_DAY} < ${first} || ${MINUTE_OF_DAY} > ${last})`,
      message: `Buys are taken from ${from} through ${through}, New York time.`,
      passes: at(`${through} passes`, last),
      fails: at("A minute later fails", (last + 1) % DAY_MINUTES),
    };
  },
};

export const COMMON_RULES: readonly CommonRule[] = [
  shareLimit("one-name-cap", "Buys that take one name above a share of NAV", "position.valueAfter", "One name", "8"),
  shareLimit(
    "one-sector-cap",
    "Buys that take one sector above a share of NAV",
    "position.sectorValueAfter",
    "One sector",
    "30",
  ),
  shareLimit(
    "exposure-cap",
    "Buys that take gross exposure above a share of NAV",
    "portfolio.exposureAfter",
    "Gross exposure",
    "80",
  ),
  shareLimit("order-share", "Buys above a share of NAV", "order.recentNotional", "The order", "4"),
  orderValue,
  listRule("no-trade-list", "Orders in listed symbols", "restricted"),
  listRule("only-listed", "Orders in any but listed symbols", "allowed"),
  hours,
];
