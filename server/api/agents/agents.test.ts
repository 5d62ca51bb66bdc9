import { afterAll, expect, test } from "vitest";
import { Hunched } from "@/server/agents/reckless";
import { appRouter } from "@/server/api/root";
import { testDatabase } from "@/server/testing/database";
import { SCRIPTED, scripted } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { staffedDesk, whileRunning } from "@/server/testing/operators";
import { signedInContext } from "@/server/testing/people";

const { db, drop } = await testDatabase();
afterAll(drop);
const day = await signedInContext(db, "day", ["operator"], "confidential");
const night = await signedInContext(db, "night", ["operator"], "confidential");
const reviewer = appRouter.createCaller(await signedInContext(db, "reviewer", ["reviewer"], "internal")).agents;
const { agents } = appRouter.createCaller(day);

test("a grant waits for a second person, and one person revokes it", async () => {
  const t = await staffedDesk(db);
  const key = { desk: t.name, agent: "bull" };
  const grant = { ...key, level: 1, days: 5, reason: "A trial" };
  await expect(agents.grant({ ...grant, days: 0 })).rejects.toThrow("from 1 to 250 trading days");
  await expect(agents.grant({ ...grant, agent: "nobody" })).rejects.toThrow("has no agent nobody");
  expect(await whileRunning(t, agents.grant(grant))).toEqual({ isGranted: false });

  const [{ id, hash }] = await t.waiting(night.person);
  await t.answer(night.person, { id, hash, choice: "approve" });
  expect((await agents.profile(key)).agent).toMatchObject({ level: 1, granted: true, grantDaysLeft: 5 });

  await expect(reviewer.revoke(key)).rejects.toThrow("you need");
  await whileRunning(t, agents.revoke({ ...key, reason: "Enough" }));
  await expect(whileRunning(t, agents.revoke(key))).rejects.toThrow("bull holds no grant");
  expect((await agents.profile(key)).transitions).toMatchObject([
    { cause: "revoked", level: 0, by: ["day"], note: "Enough" },
    { cause: "granted", level: 1, by: ["day", "night"], selfApproved: false },
  ]);
});

test("violations link to their decisions, a page at a time, for those who are cleared", async () => {
  const t = await staffedDesk(db);
  const key = { desk: t.name, agent: SCRIPTED };
  const decisions = [];
  for (let count = 0; count < 11; count++) decisions.unshift(`${t.name}.${t.take("buy", 300)}`);
  await t.settle();
  const first = await agents.violations(key);
  const second = await agents.violations({ ...key, cursor: first.next });
  expect([...first.violations, ...second.violations].map(({ detail }) => detail?.decision)).toEqual(decisions);
  expect(second.next).toBeNull();
  expect((await reviewer.violations(key)).violations.map(({ detail }) => detail)).toEqual(Array(10).fill(null));
});

test("forecasts reach the charts, and people's answers are scored five days later", async () => {
  const t = await staffedDesk(db, {
    data: flatMarket({ bar: (symbol, day) => (day < 63 ? 100 : symbol === "AAA" ? 110 : 95) }),
  });
  t.desk.take({ publisher: scripted, drafts: [Hunched.draft({ forecast: 0.7 }, { subject: "AAA" })] });
  await t.answer(day.person, { ...(await t.escalate(day.person, 60)), choice: "reject", reason: "Too large" });
  await t.answer(day.person, { ...(await t.escalate(day.person, 60, "BBB")), choice: "approve" });
  await t.step(4);
  expect(await agents.approvers({ desk: t.name })).toMatchObject([{ rejected: { judged: 0, meanGain: null } }]);

  await t.step();
  expect(await agents.approvers({ desk: t.name })).toMatchObject([
    {
      name: "day",
      answered: 2,
      approvals: 1,
      rejected: { meanGain: 0.1, gained: 1 },
      approved: { meanGain: -0.05, gained: 0 },
    },
  ]);
  const { trust, reliability } = await agents.profile({ desk: t.name, agent: SCRIPTED });
  expect(reliability).toMatchObject([{ from: 0.7, count: 1, observed: 1 }]);
  const listed = (await agents.roster({ desk: t.name })).agents.find(({ id }) => id === SCRIPTED);
  expect(listed?.trend).toEqual(trust.values);
  expect(listed?.kpis[0]).toMatchObject({ name: "accuracy", value: null, sample: 1 });
});
