import { afterAll, describe, expect, test } from "vitest";
import { appRouter } from "@/server/api/root";
import { enqueue } from "@/server/orchestrator/inbox";
import { testDatabase } from "@/server/testing/database";
import { councilPolicy, defaultPolicy, NO_LIMITS, SCRIPTED } from "@/server/testing/desk";
import { staffedDesk, whileRunning } from "@/server/testing/operators";
import { addPerson, signedInContext } from "@/server/testing/people";
import { OrderStored } from "@/server/trading/orders/events";
import { answer, rejectMany } from "./answer";
import { requestCard } from "./card";

const { db, drop } = await testDatabase();
afterAll(drop);
const day = await addPerson(db, "day", ["operator"], "confidential");
const night = await addPerson(db, "night", ["operator"], "confidential");

const approve = (request) => ({ ...request, choice: "approve" });
const reject = (request) => ({ ...request, choice: "reject", reason: "Too large" });
const sent = async (t) => (await t.payloads(OrderStored)).map(({ quantity }) => quantity);
const atOnce = (t, ...answers) =>
  whileRunning(t, Promise.allSettled(answers.map(([by, input]) => answer(db, by, input))));

describe("two answers at once", () => {
  test.each(["approve", "reject"])("one wins and the other is told who, with the %s sent first", async (first) => {
    const t = await staffedDesk(db);
    const request = await t.escalate(day, 60);
    const answers = [
      [day, approve(request)],
      [night, reject(request)],
    ];
    const results = await atOnce(t, ...(first === "approve" ? answers : answers.reverse()));
    const won = results.filter(({ status }) => status === "fulfilled").map(({ value }) => value);
    const told = results.filter(({ status }) => status === "rejected").map(({ reason }) => reason.message);
    expect([won, told, await sent(t)]).toEqual(
      won[0] === "approved"
        ? [["approved"], ["This was already approved by day."], ["60"]]
        : [["rejected"], ["This was already rejected by night."], []],
    );
  });

  test("a double click sends one order", async () => {
    const t = await staffedDesk(db);
    const request = approve(await t.escalate(day, 60));
    const results = await atOnce(t, [day, request], [day, request]);
    expect(results.map(({ value, reason }) => value ?? reason.message).sort()).toEqual([
      "This was already approved by you.",
      "approved",
    ]);
    expect(await sent(t)).toEqual(["60"]);
  });

  test("one person in two tabs is not two approvers", async () => {
    const t = await staffedDesk(db);
    const request = approve(await t.escalate(day, 120));
    const results = await atOnce(t, [day, request], [day, request]);
    expect(results.map(({ value, reason }) => value ?? reason.message).sort()).toEqual([
      "You have approved this already. It needs another person.",
      "open",
    ]);
    expect(await sent(t)).toEqual([]);
    expect([await t.answer(night, request), await sent(t)]).toEqual(["approved", ["120"]]);
  });
});

describe("approval is refused, with the reason", () => {
  const denying = defaultPolicy(
    'rules: [{ id: no-aaa, effect: deny, when: order.symbol == "AAA", message: No more AAA. }]',
  );
  test.each([
    ["the price rose 2%", (t) => t.quote("AAA", 102), "expired. The price rose 2.0%"],
    ["the price fell 4%", (t) => t.quote("AAA", 96), "expired. The price fell 4.0%"],
    [
      "the price froze",
      (t) => t.quote("AAA", 100).then(() => t.quote("BBB", 100, { afterMs: 61_000 })),
      "The last price is stale",
    ],
    ["a new policy denies it", (t) => t.send({ do: "load-policy", ...denying }), "No more AAA."],
    [
      "its proposer was demoted",
      (t) => t.send({ do: "set-level", agent: SCRIPTED, level: 1, granted: false, reason: "" }),
      "was demoted to L1",
    ],
    ["its trading day has passed", (t) => t.step(), "Its trading day has passed"],
  ])("when %s", async (_, change, reason) => {
    const t = await staffedDesk(db);
    const request = await t.escalate(day, 60);
    await change(t);
    await expect(t.answer(day, approve(request))).rejects.toThrow(reason);
    expect([await sent(t), t.desk.summary().freeCash]).toEqual([[], "100000.00"]);
  });

  test("when it quotes another request's hash", async () => {
    const t = await staffedDesk(db);
    const [one, other] = [await t.escalate(day, 60), await t.escalate(day, 60, "BBB")];
    await expect(t.answer(day, approve({ id: one.id, hash: other.hash }))).rejects.toThrow(
      "not the request that you were shown",
    );
  });
});

test("a move under 0.5%, and a looser policy, leave it waiting", async () => {
  const t = await staffedDesk(db);
  const request = await t.escalate(day, 120);
  await t.quote("AAA", 100.49);
  await t.send({ do: "load-policy", ...NO_LIMITS });
  expect([await t.answer(day, approve(request)), await sent(t)]).toEqual(["open", []]);
});

test("with $2,000 held under a $15,000 cap, two $6,000 buys reserve, and the third is denied and names them", async () => {
  const t = await staffedDesk(db, { policy: councilPolicy() });
  await t.file("buy", 20);
  await t.step();
  const [first, second, third] = [t.take("buy", 60), t.take("buy", 60), t.take("buy", 60)];
  await t.settle();
  expect(t.desk.summary().orders.map(({ id, reserved }) => [id, reserved])).toEqual([
    [first, "60"],
    [second, "60"],
  ]);
  expect(await t.ending(third)).toEqual({
    result: "denied",
    reason: expect.stringMatching(new RegExp(`15% of NAV.*${t.name}.${first}, ${t.name}.${second}`)),
  });
});

test("a request expires across a restart, with nobody looking, and frees what it reserved", async () => {
  const t = await staffedDesk(db);
  const { id } = await t.escalate(day, 60);
  t.clock.now += 15 * 60_000 - 1;
  await t.restart();
  await t.settle();
  expect((await requestCard(db, day, id)).state).toBe("open");
  t.clock.now += 1;
  await t.restart();
  await t.settle();
  expect(await requestCard(db, day, id)).toMatchObject({ state: "expired", answers: [] });
  expect([await sent(t), t.desk.summary().freeCash]).toEqual([[], "100000.00"]);
});

describe("an answer that no desk takes in never counts later", () => {
  test("its sender withdraws it", async () => {
    const t = await staffedDesk(db);
    const request = await t.escalate(day, 60);
    await expect(answer(db, day, approve(request), 20)).rejects.toThrow("does not count");
    await t.settle();
    expect(await requestCard(db, day, request.id)).toMatchObject({ state: "open", answers: [] });
  });

  test("also when the desk has read it, and has yet to commit", async () => {
    const t = await staffedDesk(db);
    const request = await t.escalate(day, 60);
    const answering = answer(db, day, approve(request), 1_000).catch(({ message }) => message);
    await expect
      .poll(() => db.execute(`select from inbox where result is null and desk = ${t.record.id}`))
      .toHaveLength(1);
    const commit = t.desk.commit.bind(t.desk);
    let commits = 0;
    t.desk.commit = async () => (++commits === 2 ? answering.then(() => commit()) : commit());
    await expect(t.settle()).rejects.toThrow("withdrawn");
    await t.restart();
    await t.settle();
    expect([await answering, await sent(t)]).toEqual([expect.stringContaining("does not count"), []]);
  });

  test("also when its sender has died", async () => {
    const t = await staffedDesk(db);
    const { id, hash } = await t.escalate(day, 60);
    const left = { do: "answer", request: Number(id.split(".")[1]), shown: hash, by: day.id, choice: "approve" };
    await db.transaction((tx) => enqueue(tx, t.record, { ...left, takeBy: t.clock.now + 8_000 }));
    t.clock.now += 60_000;
    await t.settle();
    expect(await requestCard(db, day, id)).toMatchObject({ state: "open", answers: [] });
  });
});

test("a reduced order is the smallest that any approver allowed, and its card follows it to its fill", async () => {
  const t = await staffedDesk(db);
  const request = await t.escalate(day, 120);
  await expect(t.answer(day, { ...approve(request), quantity: "120" })).rejects.toThrow("below 120");
  await t.answer(day, { ...approve(request), quantity: "30", reason: "Earnings are near" });
  await t.answer(night, { ...approve(request), quantity: "50" });
  expect((await requestCard(db, night, request.id)).trade.progress.state).toBe("working");
  await t.step();
  expect(await requestCard(db, night, request.id)).toMatchObject({
    answers: [{ person: { name: "day" }, reason: "Earnings are near" }, { person: { name: "night" } }],
    trade: { progress: { state: "filled" }, fills: [{ quantity: "30" }] },
  });
  expect(JSON.stringify(await t.events())).not.toContain("Earnings are near");
});

test("rejecting takes a reason, and a bulk reject passes over what has ended", async () => {
  const t = await staffedDesk(db);
  const requests = [await t.escalate(day, 60), await t.escalate(day, 60, "BBB")];
  await expect(t.answer(day, { ...requests[0], choice: "reject" })).rejects.toThrow("Say why");
  await t.answer(night, approve(requests[0]));
  expect(await whileRunning(t, rejectMany(db, day, { requests, reason: "Not today" }))).toEqual({
    rejected: 1,
    refusals: [`${requests[0].id}: This was already approved by night.`],
  });
});

test("a request above a person's clearance can be neither read nor answered", async () => {
  const t = await staffedDesk(db);
  const request = await t.escalate(day, 60);
  const { approvals } = appRouter.createCaller(await signedInContext(db, "junior", ["operator"], "internal"));
  expect(await approvals.waiting()).toMatchObject({ folds: [], withheld: (await approvals.count()).withheld });
  expect([(await approvals.count()).withheld > 0, (await approvals.history({})).requests]).toEqual([true, []]);
  await expect(approvals.card(request)).rejects.toThrow("clearance");
  await expect(approvals.answer(approve(request))).rejects.toThrow("clearance");
});

test("the only person of an install stands for both approvers, and is stamped so", async () => {
  const lone = await testDatabase();
  const owner = await addPerson(lone.db, "owner", ["operator"], "confidential");
  const t = await staffedDesk(lone.db);
  const request = await t.escalate(owner, 120);
  await t.answer(owner, approve(request));
  expect(await requestCard(lone.db, owner, request.id)).toMatchObject({
    state: "approved",
    answers: [{ selfApproved: true }],
  });
  await lone.drop();
});
