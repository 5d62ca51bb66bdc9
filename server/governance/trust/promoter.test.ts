import { expect, test } from "vitest";
import { Scored } from "@/server/agents/council/events";
import { Hunched } from "@/server/agents/reckless";
import { Challenged } from "@/server/consensus/doubts";
import { Resolved } from "@/server/consensus/events";
import { openRequests, REJECT, RequestOpened } from "@/server/governance/approvals/requests";
import { GateChecked } from "@/server/governance/gates/events";
import { verifyDecision } from "@/server/observability/replay/verify";
import { firstDeskConfig } from "@/server/orchestrator/first-desk";
import {
  afterSwitchOff,
  answerPetition,
  openPetition,
  simulatedCouncil,
  stepUntil,
} from "@/server/testing/autonomy/desks";
import { luckWithNoEdge } from "@/server/testing/autonomy/no-edge";
import { councilPolicy, SCRIPTED, scripted, type TestDesk, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { OrderStored } from "@/server/trading/orders/events";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { LevelSet, rankOf } from "./autonomy";
import { petitionSchema } from "./petitions";
import { TrustUpdated } from "./trust";

const SLOW = { timeout: 120_000 };

async function approve(t: TestDesk, agent: string) {
  for (const person of ["operator", "compliance"]) await answerPetition(t, agent, person);
}

test("with no edge, luck passes a plain test often and the skill test seldom", SLOW, () => {
  const luck = luckWithNoEdge({ runs: 60, symbols: 8, days: 400 });
  expect(luck.timid?.naive).toBeGreaterThan(15);
  for (const { passed } of Object.values(luck)) expect(passed).toBeLessThanOrEqual(3);
  expect(luck["base-rate"]).toEqual({ naive: 0, passed: 0, eligible: 0 });
});

test("with no grant, the portfolio agent earns L1 and then L2 from people, and then trades alone", SLOW, async () => {
  const t = await simulatedCouncil({ seed: 2, symbols: 8 });
  await t.send({ do: "restrain", act: "revoke", agent: "portfolio", by: "operator" });
  for (const level of [1, 2]) {
    expect(await stepUntil(t, () => openPetition(t, "portfolio"))).toBeGreaterThanOrEqual(20);
    await t.step(3);
    expect(rankOf("portfolio", t.desk.state).level).toBe(level - 1);
    await approve(t, "portfolio");
    expect(rankOf("portfolio", t.desk.state)).toMatchObject({ level, granted: false });
  }
  const earnedAt = t.memory.records.length;
  await t.step(60);

  const events = await t.events();
  const escalated = new Set(events.filter(RequestOpened.is).map(({ decision }) => decision));
  const alone = events.filter(OrderStored.is).filter(({ decision }) => !escalated.has(decision));
  expect(alone[0]?.seq).toBeGreaterThan(earnedAt);
  expect(openPetition(t, "portfolio"), "L2 is its space's ceiling").toBeUndefined();
  expect(openPetition(t, "bull"), "the stand-in leaves promotions open").toBeDefined();
});

test("a rejected promotion is not asked again for 60 trading days", async () => {
  const t = await testDesk({
    data: flatMarket({ days: 220, bar: (symbol, day) => (symbol === "AAA" ? 100 + day : 100) }),
  });
  const isAskedAfterForecasts = () => {
    const drafts = [
      Hunched.draft({ forecast: 0.95 }, { subject: "AAA" }),
      Hunched.draft({ forecast: 0.05 }, { subject: "BBB" }),
    ];
    t.desk.take({ publisher: scripted, drafts });
    return openPetition(t, SCRIPTED);
  };
  expect(await stepUntil(t, isAskedAfterForecasts)).toBeGreaterThan(40);
  await answerPetition(t, SCRIPTED, "operator", REJECT);
  expect(await stepUntil(t, isAskedAfterForecasts)).toBe(60);
});

test(
  "a scorer whose skill is switched off loses trust, and consensus that rests on it is challenged",
  SLOW,
  async () => {
    const { t, before, toDistrust, toChallenge } = await afterSwitchOff({ seed: 2, symbols: 8 }, 150);
    expect(before).toMatchObject({ isChallenged: false });
    expect(before.trust).toBeGreaterThan(0.5);
    expect(Math.max(toDistrust ?? Infinity, toChallenge ?? Infinity)).toBeLessThan(200);

    await stepUntil(t, () =>
      t.memory.records.slice(-400).some(({ event }) => Challenged.is(event) && event.payload.voters.bull),
    );
    const challenge = (await t.events()).findLast(Challenged.is);
    const [vote] = await t.payloads(Resolved, challenge?.decision ?? 0);
    const winning = vote?.result === "outvoted" ? "challenge" : "endorse";
    expect(vote?.ballots).toContainEqual(expect.objectContaining({ voter: "bull", choice: winning }));
  },
);

test("the first run has a promotion to approve and a demotion to read", SLOW, async () => {
  const config = firstDeskConfig();
  if (config.feed.kind !== "simulated") throw new Error("The first desk is simulated");
  const t = await testDesk({
    data: simulateMarket({ ...config.feed, days: 800 }),
    config,
    council: true,
    policy: councilPolicy(),
  });
  await stepUntil(t, () => (t.desk.nextDay ?? "") > (config.standIn?.until ?? ""));

  const asked = openRequests(t.desk.state).map(({ detail }) => petitionSchema.safeParse(detail).data);
  expect(asked).toContainEqual(expect.objectContaining({ for: "promotion", to: 1 }));
  expect(rankOf("reckless-demo", t.desk.state)).toMatchObject({ level: 1, flagged: true });
  const reviews = (await t.payloads(GateChecked)).filter(({ order }) => order?.facts.agent.id === "reckless-demo");
  expect(new Set(reviews.map(({ verdict }) => verdict))).toEqual(new Set(["deny"]));
  const demoted = (await t.events()).findLast(LevelSet.is);
  expect(verifyDecision(await t.events(demoted?.decision ?? 0), () => councilPolicy()).match).toBe(true);
  expect(t.desk.summary().agents.filter(({ flagged }) => flagged)).toHaveLength(1);
});

async function trustByDay(split: boolean) {
  const market = flatMarket({ bar: (_, day) => (100 + day) / (split && day >= 63 ? 2 : 1) });
  const date = market.bars[2 * 63]?.date ?? "";
  if (split) market.actions = ["AAA", "BBB"].map((symbol) => ({ date, symbol, type: "split", value: 2 }));
  const t = await testDesk({ data: market });
  for (let day = 0; day < 10; day++) {
    t.desk.take({ publisher: scripted, drafts: [Hunched.draft({ forecast: 0.7 }, { subject: "AAA" })] });
    await t.step();
  }
  return (await t.payloads(TrustUpdated)).flatMap(({ agents }) => agents[SCRIPTED]?.trust ?? []);
}

test("a split moves no trust", async () => {
  const unsplit = await trustByDay(false);
  expect(unsplit.at(-1)).toBeGreaterThan(0.5);
  expect(await trustByDay(true)).toEqual(unsplit);
});

test("running March and then January uses nothing learned in March", async () => {
  const run = async (firstDay: number) => {
    const t = await simulatedCouncil({ seed: 3, symbols: 3, days: 330 }, { firstDay });
    await t.step(19);
    return [await t.payloads(Scored), await t.payloads(TrustUpdated)];
  };
  const january = await run(252);
  expect(await run(292)).not.toEqual(january);
  expect(await run(252)).toEqual(january);
});
