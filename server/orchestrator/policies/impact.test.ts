import { expect, test } from "vitest";
import { warningAbout } from "./impact";

const ordinary = { file: "p", id: "a", matched: 3, errors: 0, orders: 10, buys: 6, matchedBuys: 3 };

test.each([
  [{ matched: 0, matchedBuys: 0 }, "matches nothing"],
  [{ matched: 10, matchedBuys: 6 }, "matches every order"],
  [{ matched: 6, matchedBuys: 6 }, "matches every buy"],
  [{ errors: 2 }, "cannot be evaluated on 2 of 10"],
  [{ orders: 0, buys: 0, matched: 0, matchedBuys: 0 }, "covers none"],
])("a rule with %j %s", (reach, warning) => expect(warningAbout({ ...ordinary, ...reach })).toContain(warning));

test("a rule that matches some orders gets no warning", () => expect(warningAbout(ordinary)).toBeUndefined());
