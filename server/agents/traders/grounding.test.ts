import { expect, it } from "vitest";
import { isSameCompany } from "./grounding";

it.each([
  ["Cisco Systems, Inc.", "Cisco", true],
  ["The Coca-Cola Company", "Coca-Cola Company (The)", true],
  ["Exxon Mobil Corporation", "ExxonMobil", true],
  ["McDonald’s Corp.", "McDonald's", true],
  ["Procter and Gamble", "Procter & Gamble", true],
  ["Amazon.com, Inc.", "Amazon", true],
  ["General Motors", "General Electric", false],
  ["Applebee's", "Apple Inc.", false],
  ["Inc.", "Apple Inc.", false],
])("%s against %s is %s", (said, known, isSame) => {
  expect(isSameCompany(said, known)).toBe(isSame);
});
