import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CHOICES, tally } from "./tally";

const rule = { quorum: 2, required: [], weighting: "weighted", tieBand: 0.1 };
const ballot = (voter, choice, authority = 1, confidence = 1, trust = 1) => ({
  voter,
  choice,
  authority,
  confidence,
  trust,
});

test("one expert at 0.7695 outweighs two generalists at 0.18, who would win a head count", () => {
  const ballots = [
    ballot("expert", "endorse", 0.9, 0.95, 0.9),
    ballot("a", "challenge", 0.3, 0.5, 0.6),
    ballot("b", "challenge", 0.3, 0.5, 0.6),
  ];
  expect(tally(ballots, rule, "p")).toMatchObject({ result: "endorsed", endorsed: 0.7695, challenged: 0.18 });
  expect(tally(ballots, { ...rule, weighting: "head-count" }, "p")).toMatchObject({
    result: "outvoted",
    endorsed: 1,
    challenged: 2,
  });
});

test.each([
  [0.55, 0.45, "tie"],
  [0.45, 0.55, "tie"],
  [0.551, 0.449, "endorsed"],
  [0.449, 0.551, "outvoted"],
  [0, 0, "tie"],
])("%d against %d is %s", (yes, no, result) => {
  expect(tally([ballot("a", "endorse", 1, yes), ballot("b", "challenge", 1, no)], rule, "p").result).toBe(result);
});

test.each([
  ["a lone voter", [ballot("a", "endorse")], rule],
  ["an abstention", [ballot("a", "endorse"), ballot("b", "abstain")], rule],
  ["the proposer", [ballot("a", "endorse"), ballot("p", "endorse")], rule],
  ["a second vote", [ballot("a", "endorse"), ballot("a", "endorse")], rule],
  ["an unqualified voter", [ballot("a", "endorse"), ballot("b", "endorse", 0)], rule],
  [
    "others in a required voter's place",
    [ballot("a", "endorse"), ballot("b", "endorse")],
    { ...rule, required: ["c"] },
  ],
])("%s makes no quorum", (_, ballots, votingRule) => {
  expect(tally(ballots, votingRule, "p").result).toBe("no-quorum");
});

const share = fc.integer({ min: 1, max: 100 }).map((percent) => percent / 100);
const electorate = fc.uniqueArray(
  fc.record({
    voter: fc.constantFrom(..."abcdefg"),
    choice: fc.constantFrom(...CHOICES),
    authority: share,
    confidence: share,
    trust: share,
  }),
  { selector: ({ voter }) => voter },
);

test("order does not matter, and swapping the sides mirrors the result", async () => {
  const opposite = {
    endorse: "challenge",
    challenge: "endorse",
    abstain: "abstain",
    endorsed: "outvoted",
    outvoted: "endorsed",
  };
  const property = fc.property(electorate, (ballots) => {
    const { result, margin } = tally(ballots, rule, "p");
    expect(tally(ballots.toReversed(), rule, "p")).toMatchObject({ result, margin });
    const swapped = ballots.map((vote) => ({ ...vote, choice: opposite[vote.choice] }));
    expect(tally(swapped, rule, "p").result).toBe(opposite[result] ?? result);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("one more endorsement never lowers the margin", async () => {
  const property = fc.property(electorate, share, (ballots, trust) => {
    expect(tally([...ballots, ballot("z", "endorse", 1, 1, trust)], rule, "p").margin).toBeGreaterThanOrEqual(
      tally(ballots, rule, "p").margin,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
