import { beforeAll, describe, expect, test } from "vitest";
import { Resolved } from "@/server/consensus/events";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { GateChecked } from "@/server/governance/gates/events";
import { DeadLettered } from "@/server/mesh/events";
import { councilPolicy, defaultPolicy, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { ancestorsOf } from "@/server/testing/runtime";
import { OrderFilled, OrderStored } from "@/server/trading/orders/events";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { DecisionClosed } from "@/server/transactions/decisions";
import { LessonLearned } from "@/server/transactions/memory";
import { Intent } from "@/server/transactions/outcomes";
import { analystAgent } from "./analysts/analyst";
import { Analysed, Planned, Researched, Sized, Viewed } from "./events";

const standIn = { escalations: "approve", until: null };
const DAYS = 200;
const data = simulateMarket({ symbols: 5, start: "2020-01-01", days: 60 + DAYS, seed: 3, edge: 1 });

async function runCouncil(options = {}, days = DAYS - 1) {
  const t = await testDesk({ council: true, data, policy: councilPolicy(), config: { standIn }, ...options });
  await t.step(days);
  return t;
}

const withoutSeals = (events) =>
  events.map(({ hash: _hash, recordedAt: _at, payload, ...rest }) => ({
    ...rest,
    payload: rest.domain === "request" ? null : payload,
  }));

describe("on a simulated market", () => {
  let log = [];
  beforeAll(async () => {
    log = await (await runCouncil()).events();
  });

  test("every instrument gets one decision a day, and none fails or crosses a boundary", () => {
    expect(log.filter(({ seq, decision }) => seq === decision)).toHaveLength(5 * DAYS);
    expect(log.filter(({ domain }) => ["mesh", "workspace", "incident"].includes(domain))).toEqual([]);
    expect(log.filter(DecisionClosed.is).map(({ payload }) => payload.result)).not.toContain("agent-failed");
  });

  test("a fill's history reaches back through gates, consensus, scorers and analysts to the market", () => {
    const fills = log.filter(OrderFilled.is);
    expect(new Set(fills.map(({ payload }) => payload.side))).toEqual(new Set(["buy", "sell"]));
    const everyone = [
      "gate",
      "risk",
      "consensus",
      "bull",
      "bear",
      "anchor",
      "recall",
      "research",
      "fundamental",
      "technical",
      "sentiment",
      "macro",
      "earnings",
      "feed",
    ];
    for (const fill of fills) {
      const history = ancestorsOf(fill, log);
      expect(history.map(({ source }) => source)).toEqual(expect.arrayContaining(everyone));
      expect(history.every(({ decision }) => decision === fill.decision)).toBe(true);
    }
  });

  test("earnings and news are among the causes of their analysts' findings", () => {
    const causes = (analyst) =>
      new Set(
        log
          .filter(({ source }) => source === analyst)
          .flatMap(({ causedBy }) => causedBy.map((seq) => log[seq - 1].type)),
      );
    expect(causes("earnings")).toEqual(new Set(["market.bar", "market.earnings"]));
    expect(causes("sentiment")).toEqual(new Set(["market.bar", "market.news"]));
  });

  test("the portfolio agent files nothing over 5% of NAV, and nothing that is denied", () => {
    const reviews = log.filter(GateChecked.is).map(({ payload }) => payload);
    expect(reviews.map(({ verdict }) => verdict)).not.toContain("deny");
    const buys = reviews.map(({ order }) => order.facts).filter(({ order }) => order.side === "buy");
    expect(Math.max(...buys.map(({ order, portfolio }) => order.notional / portfolio.nav))).toBeLessThanOrEqual(0.05);
  });

  test("changing all data after a date changes nothing up to that date", async () => {
    const cut = log.findLast(({ type, seq }) => type === "clock.opened" && seq < log.length / 2);
    const other = simulateMarket({ symbols: 5, start: "2020-01-01", days: 60 + DAYS, seed: 4, edge: 1 });
    const rename = new Map(other.instruments.map(({ symbol }, index) => [symbol, data.instruments[index].symbol]));
    const isLater = (row) => (row.knownAt ?? row.date) >= cut.payload.date;
    const spliced = Object.entries(data).map(([name, rows]) => [
      name,
      name === "instruments"
        ? rows
        : [
            ...rows.filter((row) => !isLater(row)),
            ...other[name].filter(isLater).map((row) => ({ ...row, symbol: rename.get(row.symbol) })),
          ],
    ]);
    const changed = await (await runCouncil({ data: Object.fromEntries(spliced) })).events();
    expect(withoutSeals(changed.slice(0, cut.seq))).toEqual(withoutSeals(log.slice(0, cut.seq)));
    expect(changed.slice(cut.seq).filter(Viewed.is)[0].payload).not.toEqual(
      log.slice(cut.seq).filter(Viewed.is)[0].payload,
    );
  });
});

/** A council whose only analyst says what the test sets, on one flat instrument. */
async function withOpinions({ policy = defaultPolicy(), failing = new Set(), bar, analysts = ["hunch"] } = {}) {
  const opinions = Object.fromEntries(analysts.map((id) => [id, 0]));
  const analyst = (id) =>
    analystAgent(
      { id, role: "", analyse: () => ({ score: opinions[id], confidence: 1, evidence: {} }) },
      () => undefined,
    );
  const breakable = (agent) => ({
    ...agent,
    subscriptions: agent.subscriptions.map((subscription) => ({
      ...subscription,
      handle: (...args) => {
        if (failing.has(agent.id)) throw new Error("boom");
        return subscription.handle(...args);
      },
    })),
  });
  const t = await testDesk({
    council: true,
    policy,
    // A slow rise, so that the anchor finds that setups went up.
    data: flatMarket({
      sectors: { AAA: "One" },
      days: 200,
      bar: (symbol, day) => bar?.(symbol, day) ?? 100 + day / 100,
    }),
    config: { standIn },
    agents: (all) =>
      [...all.filter(({ id, space }) => space !== "research" || id === "research"), ...analysts.map(analyst)].map(
        breakable,
      ),
  });
  await t.step(30);
  const say = async (values, days = 1) => {
    Object.assign(opinions, typeof values === "number" ? { hunch: values } : values);
    await t.step(days);
    return (await t.events()).findLast(({ seq, decision }) => seq === decision).seq;
  };
  return Object.assign(t, { say, failing });
}

test("analysts come and go without any other agent changing", async () => {
  const t = await withOpinions({ analysts: ["hunch", "tarot"] });
  expect(await t.payloads(Researched, await t.say({ hunch: 0.1, tarot: -0.2 }))).toEqual([
    { signals: { hunch: 0.1, tarot: -0.2 } },
  ]);
});

test("a proposal that carries dissent goes to a person", async () => {
  const t = await withOpinions({
    analysts: ["a", "b", "c", "d", "e"],
    policy: defaultPolicy("rules: []\nsettings: { entry-stance: 0.6 }"),
  });
  const decision = await t.say({ a: 1, b: 0.5, c: -1, d: -0.2, e: 0 });
  expect(await t.payloads(Viewed, decision)).toMatchObject([{ dissent: true }]);
  expect(await t.payloads(RequestOpened, decision)).toMatchObject([
    { topic: "trade", detail: { reasons: [{ id: "dissent" }] } },
  ]);
});

test("a lesson from a losing trade makes a later buy in that sector smaller", async () => {
  const t = await withOpinions();
  const [first] = await t.payloads(Sized, await t.say(1));
  await t.say(0);
  const exit = await t.say(-1);
  expect(await t.payloads(LessonLearned, exit)).toMatchObject([{ scope: "workspace", key: "size:One", change: -0.05 }]);
  await t.say(0, 25);
  const later = await t.say(1);
  expect((await t.payloads(Planned, later))[0].recalled.appetite).toMatchObject({ value: 0.75, scope: "workspace" });
  expect([first.quantity, (await t.payloads(Sized, later))[0].quantity]).toEqual(["38", "36"]);
});

test("a position that grows past its cap is trimmed on a head count of the sizer and the risk agent", async () => {
  const t = await withOpinions({
    policy: councilPolicy(),
    bar: (_, day) => (day > 93 ? 100 * 1.3 ** Math.min(day - 93, 6) : undefined),
  });
  await t.say(1);
  await t.say(0, 12);
  const vote = (await t.payloads(Resolved)).at(-1);
  expect(vote).toMatchObject({ kind: "rebalance", result: "endorsed", rule: { weighting: "head-count" } });
  expect(vote.ballots.map(({ voter }) => voter).sort()).toEqual(["risk", "sizer"]);
  const { positions, nav } = t.desk.summary();
  expect(positions[0].value / nav).toBeCloseTo(0.135, 2);
});

test("an exit that the policy forbids is not filed, and so is no violation", async () => {
  const t = await withOpinions({
    policy: councilPolicy(`rules: [{ id: keep, effect: deny, when: order.side == "sell" }]`),
  });
  await t.say(1);
  expect(await t.ending(await t.say(-1, 2))).toMatchObject({
    result: "no-room",
    reason: expect.stringContaining("rule keep"),
  });
});

test("an order that is sent back comes again at half the size", async () => {
  const rule = "rules: [{ id: close-call, effect: revise, when: 'order.confidence < 0.99 && order.quantity > 10' }]";
  const t = await withOpinions({ policy: defaultPolicy(rule) });
  const intents = await t.payloads(Intent, await t.say(1));
  expect(intents.map(({ revision, action }) => [revision, action.quantity])).toEqual([
    [0, "38"],
    [1, "19"],
    [2, "9"],
  ]);
  expect(await t.payloads(OrderStored)).toMatchObject([{ quantity: "9" }]);
});

describe("a failed agent", () => {
  test.each(["other", "research", "recall", "bear", "anchor", "consensus", "portfolio", "sizer", "risk", "gate"])(
    "is no Hold and no yes: %s",
    async (id) => {
      const t = await withOpinions({ analysts: ["hunch", "other"] });
      t.failing.add(id);
      const decision = await t.say(1);
      expect(await t.ending(decision)).toEqual({ result: "agent-failed", reason: `${id} failed` });
      expect(await t.payloads(OrderStored)).toEqual([]);
    },
  );

  test("can be given its event again, and the decision goes on", async () => {
    const t = await withOpinions();
    t.failing.add("sizer");
    const decision = await t.say(1);
    t.failing.clear();
    const [letter] = (await t.events(decision)).filter(DeadLettered.is);
    expect(await t.send({ do: "resend", letter: letter.seq, by: "person" })).toMatchObject({ ok: true });
    await t.step();
    expect((await t.ending(decision)).result).toBe("filled");
  });

  test("does not trade today on yesterday's signal", async () => {
    const t = await withOpinions();
    t.failing.add("hunch");
    const decision = await t.say(0);
    t.failing.clear();
    await t.say(0);
    await t.say(1, 0);
    const [letter] = (await t.events(decision)).filter(DeadLettered.is);
    await t.send({ do: "resend", letter: letter.seq, by: "person" });
    expect(await t.ending(decision)).toEqual({
      result: "denied",
      reason: expect.stringContaining("The signal is from"),
    });
    expect(await t.payloads(OrderStored)).toEqual([]);
  });
});

test("a jump like a split that the data does not list is put to a person, and the analyst abstains until told", async () => {
  const t = await testDesk({
    council: true,
    data: flatMarket({ sectors: { AAA: "One" }, bar: (_, day) => (day < 62 ? 100 : 50) }),
  });
  await t.step(3);
  const technical = async () =>
    (await t.events()).findLast((event) => Analysed.is(event) && event.source === "technical").payload;
  const questions = (await t.events()).filter(RequestOpened.is);
  expect(questions).toMatchObject([{ payload: { topic: "question", expiresAt: null } }]);
  expect([await technical(), t.desk.isHeld]).toEqual([{ abstained: expect.stringContaining("unlisted split") }, false]);

  const answer = { do: "answer", request: questions[0].seq, shown: questions[0].hash, by: "person" };
  expect(await t.send({ ...answer, choice: "approve" })).toMatchObject({ ok: false, code: "invalid" });
  await t.send({ ...answer, choice: "A real move" });
  await t.step();
  expect((await technical()).score).toBeLessThan(0);
});
