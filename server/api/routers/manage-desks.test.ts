import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { like } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { openSession } from "@/db/client";
import { auditEntries } from "@/db/schema/audit";
import { countWaiting } from "@/server/api/approvals/lists";
import { appRouter } from "@/server/api/root";
import { COMMITTED } from "@/server/orchestrator/channels";
import { backtestJob } from "@/server/orchestrator/jobs/backtest-job";
import { jobRow, latestJob } from "@/server/orchestrator/jobs/jobs";
import { JOB_KINDS } from "@/server/orchestrator/jobs/kinds";
import { startBacktest } from "@/server/orchestrator/manage/backtests";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import { dataDirectory } from "@/server/orchestrator/manage/data-folders";
import { paperDeskRequest } from "@/server/orchestrator/manage/requests";
import { raiseFlag } from "@/server/orchestrator/placement/roster";
import { deskNamed, findDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { testDatabase } from "@/server/testing/database";
import { policyOf, testDesk } from "@/server/testing/desk";
import { performNow } from "@/server/testing/jobs";
import { flatMarket } from "@/server/testing/market";
import { signedInContext } from "@/server/testing/people";
import { writeDataFolder } from "@/server/trading/files/write-folder";

const { db, drop } = await testDatabase();
afterAll(drop);

const operator = await signedInContext(db, "operator", ["operator"], "confidential");
const api = appRouter.createCaller(operator);
const manage = api.manageDesks;
const paper = { name: "second", cash: "$25,000.50", seed: 7, symbols: 3, edge: 0.5, mode: "two-phase" as const };

async function actsOn(desk: string) {
  const rows = await db
    .select()
    .from(auditEntries)
    .where(like(auditEntries.entry, `%"actor"%"desk":"${desk}"%`))
    .orderBy(auditEntries.index);
  return rows.map(({ entry }) => JSON.parse(entry));
}

const perform = (job: string, signal?: AbortSignal) => performNow(db, JOB_KINDS, job, signal);

describe("a paper desk", () => {
  test("is made as asked and audited, once", async () => {
    await manage.create({ ...paper, faults: { drop: 0.1 } });
    await expect(manage.create(paper)).rejects.toThrow("A desk named second exists already");
    expect(await api.desks.get({ desk: "second" })).toMatchObject({
      filling: 0,
      config: {
        startCash: "25000.50",
        mode: "two-phase",
        faults: { drop: 0.1 },
        feed: { symbols: 3, seed: 7, edge: 0.5 },
      },
    });
    expect(await actsOn("second")).toMatchObject([{ kind: "desk.created", actor: operator.person.id }]);
  });

  test.each([
    [{ cash: "100,50" }, "Cash is an amount"],
    [{ cash: "0" }, "Cash is an amount"],
    [{ name: "my desk" }, "A desk's name is"],
    [{ symbols: 500 }, "from 1 to 24"],
    [{ edge: -1 }, "The edge is a number"],
  ])("refuses %o", (change, message) => {
    expect(paperDeskRequest.safeParse({ ...paper, ...change }).error?.issues[0]?.message).toContain(message);
  });

  test("is archived only with no trade open, whatever else waits, and then commits nothing more", async () => {
    const old = await testDesk({ db, name: "old" });
    const archive = () => manage.archive({ desk: "old" });
    await old.file("buy", 70);
    await expect(archive()).rejects.toThrow("it has 1 open request");
    await expect(manage.step({ desk: "old" })).rejects.toThrow("would lapse");
    await old.step();
    await old.file("buy", 1, "AAA", { limitPrice: "101" });
    await expect(archive()).rejects.toThrow("it has 1 open order");
    await old.step();
    await old.send({ do: "ask-grant", agent: "bull", space: "intelligence", level: 1, days: 5 });
    expect(await countWaiting(db, operator.person)).toMatchObject({ waiting: 1 });
    await archive();
    expect(await countWaiting(db, operator.person)).toMatchObject({ waiting: 0 });

    await expect(old.file("buy", 2)).rejects.toMatchObject({ code: "conflict" });
    await expect(manage.setMode({ desk: "old", mode: "dry-run" })).rejects.toThrow("old is archived");
    expect(await actsOn("old")).toMatchObject([{ kind: "desk.archived" }]);
  });

  test("is tightened by one person and loosened by two, unless there has only ever been one", async () => {
    const harness = await testDesk({ db, name: "modes" });
    const desk = "modes";
    const modeNow = () => harness.settle().then(() => harness.desk.summary().mode);
    await manage.setMode({ desk, mode: "two-phase" });
    expect(await manage.setMode({ desk, mode: "direct" })).toBe("set");
    expect(await modeNow()).toBe("direct");

    const second = appRouter.createCaller(await signedInContext(db, "compliance", ["compliance"])).manageDesks;
    expect(await manage.setMode({ desk, mode: "dry-run" })).toBe("set");
    // The desk has not taken that in, and still says direct.
    expect(await manage.setMode({ desk, mode: "two-phase" })).toBe("requested");
    await expect(manage.answerMode({ desk, mode: "two-phase", agrees: true })).rejects.toThrow("a second person");
    await expect(second.answerMode({ desk, mode: "direct", agrees: true })).rejects.toThrow("no longer open");
    expect(await modeNow()).toBe("dry-run");
    await second.answerMode({ desk, mode: "two-phase", agrees: true });
    expect(await modeNow()).toBe("two-phase");

    await manage.setMode({ desk, mode: "direct" });
    await manage.setMode({ desk, mode: "dry-run" });
    await expect(second.answerMode({ desk, mode: "direct", agrees: true })).rejects.toThrow("no longer open");
    expect((await actsOn(desk)).slice(1, 5)).toMatchObject([
      { kind: "desk.mode-set", mode: "direct", selfApproved: true },
      { kind: "desk.mode-set", mode: "dry-run" },
      { kind: "desk.mode-requested" },
      { kind: "desk.mode-set", mode: "two-phase", requestedBy: operator.person.id },
    ]);
  });

  test("is refused when too many are open for the workers that run", async () => {
    const open = (await api.desks.list()).filter(({ archived }) => !archived).length;
    const made = await Promise.allSettled(
      Array.from({ length: DESK_BOUNDS.paperDesksPerWorker - open + 1 }, (_, n) =>
        manage.create({ ...paper, name: `more-${n}` }),
      ),
    );
    expect(made.filter(({ status }) => status === "rejected")).toMatchObject([
      { reason: { message: expect.stringContaining("Archive one first") } },
    ]);

    const workers = [openSession(db), openSession(db)];
    for (const worker of workers) await raiseFlag(worker.db, "present");
    await expect(manage.create({ ...paper, name: "with-two-workers" })).resolves.toEqual({ desk: "with-two-workers" });
    for (const worker of workers) await worker.end();
  });
});

describe("a backtest", () => {
  const request = { cash: "100000", seed: 3, escalations: "approve" as const };

  test("that was stopped goes on to the same end as one that was not", async () => {
    const simulation = { ...request, symbols: 3, years: 1, edge: 1 };
    const whole = await manage.backtestSimulation(simulation);
    await perform(whole.job);

    const broken = await manage.backtestSimulation({ ...simulation, name: "broken" });
    await expect(manage.archive({ desk: "broken" })).rejects.toThrow("still running");
    await expect(manage.continueBacktest({ desk: "broken" })).rejects.toThrow("already running");
    const stop = new AbortController();
    const listener = await db.$client.listen(COMMITTED, (name) => name === "broken" && stop.abort());
    await perform(broken.job, stop.signal);
    await listener.unlisten();
    await api.jobs.cancel({ id: broken.job });
    expect(await api.desks.get({ desk: "broken" })).toMatchObject({ status: "active", job: { state: "cancelled" } });

    await perform(await manage.continueBacktest({ desk: "broken" }));
    const [expected, got] = [await api.desks.report({ desk: whole.desk }), await api.desks.report({ desk: "broken" })];
    expect(expected.fills).toBeGreaterThan(0);
    expect(got).toEqual({ ...expected, desk: "broken" });
    await expect(manage.continueBacktest({ desk: "broken" })).rejects.toThrow("already run to its end");
    await manage.archive({ desk: "broken" });
  });

  test("runs under the rules that it is given", async () => {
    const policy = policyOf("rules: [{ id: never, effect: deny, when: order.quantity > 0 }]");
    const { config } = await deskNamed(db, "bt-1");
    const { desk, job } = await startBacktest(db, operator.person, { config: { ...config, to: "2015-06-30" }, policy });
    await perform(job);
    expect(await api.desks.report({ desk })).toMatchObject({ fills: 0, nav: "100000.00" });
  });

  test("reads only folders of the data directory, and makes no desk from a bad one", async () => {
    await writeDataFolder(join(dataDirectory(), "flat"), flatMarket(), true);
    mkdirSync(join(dataDirectory(), "bad"), { recursive: true });
    writeFileSync(
      join(dataDirectory(), "bad", "bars.csv"),
      "date,symbol,open,high,low,close\n2021-01-04,AAA,1,1,1,one\n",
    );
    for (const folder of ["..", "flat/../flat", join(dataDirectory(), "flat"), ""])
      await expect(manage.backtestFolder({ ...request, folder })).rejects.toMatchObject({ code: "NOT_FOUND" });

    const run = async (name: string, folder: string, from?: string) => {
      const id = await manage.backtestFolder({ ...request, name, folder, from });
      await perform(id);
      return jobRow(db, id);
    };
    expect((await run("unmade", "bad")).error).toMatch(/bars\.csv.*2/);
    expect((await run("unmade", "flat", "2030-01-01")).error).toContain("No trading day lies in the period");
    expect(await findDesk(db, "unmade")).toBeUndefined();

    expect((await run("own", "flat")).result).toMatchObject({ desk: "own" });
    await perform(required(await latestJob(db, backtestJob, "own", "public"), "job").id);
    expect(await api.desks.get({ desk: "own" })).toMatchObject({ status: "finished", simulated: null });
  });

  test("is cancelled only by its starter or an operator", async () => {
    const { job } = await manage.backtestSimulation({ ...request, symbols: 1, years: 1, edge: 0 });
    const reviewer = appRouter.createCaller(await signedInContext(db, "reviewer", ["reviewer"]));
    await expect(reviewer.jobs.cancel({ id: job })).rejects.toMatchObject({ code: "FORBIDDEN" });
  });
});
