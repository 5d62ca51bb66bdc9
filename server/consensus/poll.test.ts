import * as fc from "fast-check";
import { expect, test } from "vitest";
import { POLL_METHODS, tallyPoll } from "./tally";

function count(votes, method = "weighted-majority", least = 2) {
  const ballots = votes.map(([option, confidence, tookMs = 0], place) => ({
    voter: `v${place}`,
    option,
    confidence,
    tookMs,
    authority: 1,
    trust: 1,
  }));
  return tallyPoll(ballots, { method, least, deadlineMs: 100 });
}

test("two Buys and an indifferent Hold buy, with their weight and mean confidence", () => {
  expect(
    count([
      ["buy", 0.8],
      ["buy", 0.6],
      ["hold", 0],
    ]),
  ).toMatchObject({ result: "CONSENSUS", winner: "buy", weight: 1.4, confidence: 0.7 });
});

test.each([
  [
    "Buy against Sell",
    [
      ["buy", 0.8],
      ["sell", 0.8],
    ],
  ],
  ["a lone Buy", [["buy", 0.01]]],
  ["one Buy against six Holds", [["buy", 1], ...Array(6).fill(["hold", 0])]],
  [
    "exactly half of the weight",
    [
      ["buy", 0.3],
      ["buy", 0.3],
      ["hold", 0.6],
    ],
  ],
  [
    "a second Buy that is late",
    [
      ["buy", 0.8],
      ["buy", 0.8, 101],
    ],
  ],
])("%s does not buy", (_, votes) => {
  expect(count(votes)).toMatchObject({ result: "DEADLOCKED", winner: null });
});

test("unanimity fails on one dissenter, unless that vote is late, which is still recorded", () => {
  const agreed = [
    ["buy", 0.8],
    ["buy", 0.6],
  ];
  expect(count([...agreed, ["hold", 0]], "unanimous").winner).toBeNull();
  const poll = count([...agreed, ["hold", 0, 101]], "unanimous");
  expect([poll.winner, poll.ballots.map(({ late }) => late)]).toEqual(["buy", [false, false, true]]);
});

test("in a head count Hold is a vote, a tie is a deadlock, and nobody is no voters", () => {
  expect(
    count(
      [
        ["buy", 1],
        ["hold", 0],
        ["hold", 0],
      ],
      "head-count",
      1,
    ).winner,
  ).toBe("hold");
  expect(
    count(
      [
        ["buy", 1],
        ["hold", 0],
      ],
      "head-count",
      1,
    ),
  ).toMatchObject({ result: "DEADLOCKED", leaders: ["buy", "hold"] });
  expect(count([], "head-count", 1).result).toBe("NO_VOTERS");
});

test("neither the order of the ballots nor a late one changes the winner", async () => {
  const vote = fc.tuple(
    fc.constantFrom("buy", "sell", "hold"),
    fc.nat(10).map((tenths) => tenths / 10),
  );
  const property = fc.property(
    fc.array(vote, { maxLength: 8 }),
    vote,
    fc.constantFrom(...POLL_METHODS),
    (votes, late, method) => {
      expect(count([[...late, 101], ...votes.toReversed()], method).winner).toBe(count(votes, method).winner);
    },
  );
  await fc.assert(property, { seed: 1 });
});
