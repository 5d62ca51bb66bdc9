import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startCluster, stopCluster } from "@/db/local/cluster";
import { chance } from "@/server/platform/chance";
import { backtestJson, outcomeOf } from "@/server/testing/backtest";
import { runCli, startCli } from "@/server/testing/cli";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";
import { writeDataFolder } from "@/server/trading/files/write-folder";
import { simulateMarket } from "@/server/trading/simulation/simulate";

const home = scratchHome();
const folder = join(home, "market");
const env = { COUNTERSIGN_HOME: home, DATABASE_URL: "" };
const args = ["--data", folder, "--faults", "reject=0.1,delay=0.2,drop=0.1,repeat=0.2"];
const run = (name, more = [], options = {}) =>
  backtestJson([...args, "--name", name, ...more], { env: { ...env, ...options } });
const start = (name) => startCli(["backtest", ...args, "--name", name, "--json"], { env });

const context = { unbroken: null, sql: null };

beforeAll(async () => {
  await writeDataFolder(folder, simulateMarket({ symbols: 8, start: "2020-01-01", days: 400, seed: 5, edge: 1 }));
  context.unbroken = outcomeOf(await run("unbroken", [], { TZ: "UTC" }));
  context.sql = postgres(await startCluster(home), { max: 1 });
});

afterAll(async () => {
  await context.sql?.end({ timeout: 0 });
  await removeHome(home);
});

async function committed(name) {
  const [desk] = await context.sql`select last_seq from desks where name = ${name}`.catch(() => []);
  return Number(desk?.last_seq ?? 0);
}

/** Waits until the run has committed this share of its events. */
async function reaches(name, share) {
  while ((await committed(name)) < share * context.unbroken.events) await sleep(5);
}

async function expectSameAsUnbroken(name, report) {
  expect(outcomeOf(report)).toEqual(context.unbroken);
  expect(await runCli(["audit", "verify", "--desk", name], { env })).toMatchObject({ status: 0 });
}

test("it trades both ways, with a decision for each instrument and day", () => {
  const { decisions, fills, results, agents } = context.unbroken;
  expect(decisions).toBe(8 * 400);
  expect(new Set(fills.map(({ side }) => side))).toEqual(new Set(["buy", "sell"]));
  expect(results["rejected-by-broker"]).toBeGreaterThan(0);
  expect(agents.map(({ id, level }) => `${id} ${level}`)).toEqual(["bull L0", "bear L0", "anchor L0", "portfolio L2"]);
});

describe("the result is that of an unbroken run", () => {
  test("in another time zone and locale, and when stopped at a date and continued", async () => {
    const early = await run("abroad", ["--to", "2020-09-30"], { TZ: "Pacific/Kiritimati", LC_ALL: "de_DE.UTF-8" });
    expect(early.to).toBe("2020-09-30");
    await expectSameAsUnbroken("abroad", await run("abroad", [], { TZ: "Pacific/Pago_Pago" }));
  });

  test("after kill -9 at random points", async () => {
    for (const share of [0.15, 0.3, 0.45, 0.6, 0.75]) {
      const { child, done } = start("killed");
      await reaches("killed", share);
      await sleep(chance("kill", share) * 30);
      child.kill("SIGKILL");
      expect((await done).status).toBeNull();
    }
    await expectSameAsUnbroken("killed", await run("killed"));
  });

  test("after SIGTERM, on which it commits the day in hand and says how to go on", async () => {
    const { child, done } = start("stopped");
    await reaches("stopped", 0.2);
    child.kill("SIGTERM");
    const { status, stdout, stderr } = await done;
    expect([status, stderr]).toEqual([1, expect.stringContaining("--name stopped continues it")]);
    expect(JSON.parse(stdout).events).toBe(await committed("stopped"));
    await expectSameAsUnbroken("stopped", await run("stopped"));
  });

  test("with two processes racing, also when the writer loses its lock", async () => {
    const racers = [start("raced"), start("raced")];
    for (const share of [0.2, 0.4, 0.6]) {
      await reaches("raced", share);
      await context.sql`select pg_terminate_backend(pid) from pg_locks where locktype = 'advisory' and classid = 7001`;
    }
    const [first, second] = await Promise.all(racers.map(({ done }) => done));
    expect([first.status, second.status]).toEqual([0, 0]);
    expect(outcomeOf(JSON.parse(first.stdout))).toEqual(context.unbroken);
    await expectSameAsUnbroken("raced", JSON.parse(second.stdout));
  });

  test("with the database restarted mid-run", async () => {
    const { done } = start("restarted");
    for (const share of [0.2, 0.6]) {
      await reaches("restarted", share);
      await stopCluster(home);
      await startCluster(home);
    }
    const { status, stdout, stderr } = await done;
    expect([status, stderr]).toEqual([0, expect.stringContaining("the database is away")]);
    await expectSameAsUnbroken("restarted", JSON.parse(stdout));
  });
});

test("the database refuses to change an event", async () => {
  for (const change of [
    "update events set subject = 'X'",
    "delete from events",
    "truncate events",
    "delete from audit_entries",
  ]) {
    await expect(context.sql.unsafe(change)).rejects.toThrow("append-only");
  }
});

test("without --json it shows progress and a summary beside buy-and-hold", async () => {
  const { stdout, stderr } = await runCli(["backtest", "--data", folder, "--to", "2020-01-31"], { env });
  expect(stdout).toMatch(/This desk +Buy and hold\n +Final value +\$100,000\.00 +\$\d/);
  expect(stderr).toMatch(/█+░+ +\d+% +bt-\d+ +2020-01/);
});

describe("bad input", () => {
  function brokenFolder(name, change) {
    cpSync(folder, join(home, name), { recursive: true });
    const lines = readFileSync(join(folder, "bars.csv"), "utf8").split("\n");
    writeFileSync(join(home, name, "bars.csv"), change(lines).join("\n"));
    return ["--data", join(home, name)];
  }
  const cell = (line, column, value) => (lines) =>
    lines.with(line - 1, lines[line - 1].split(",").with(column, value).join(","));

  test.each([
    ["a missing column", () => brokenFolder("a", cell(1, 5, "other")), /bars\.csv.*1.*close/],
    ["an unreadable number", () => brokenFolder("b", cell(900, 2, "n0pe")), /bars\.csv.*900.*n0pe/],
    ["a close above the high", () => brokenFolder("c", cell(3000, 5, "99999")), /bars\.csv.*3000.*high/],
    ["an empty period", () => ["--data", folder, "--from", "2031-01-01"], /No trading day/],
    ["a date that does not exist", () => ["--data", folder, "--to", "2020-02-30"], /YYYY-MM-DD/],
    ["a name with a slash", () => ["--data", folder, "--name", "a/b"], /letters, digits/],
    ["no cash", () => ["--data", folder, "--cash", "0"], /--cash/],
    ["an unknown fault", () => ["--data", folder, "--faults", "explode=1"], /--faults.*explode/],
    [
      "a name that was begun with another seed",
      () => [...args, "--name", "unbroken", "--seed", "2"],
      /other settings \(seed\)/,
    ],
  ])("%s is refused in one line, and nothing is stored", async (_, given, message) => {
    const count = async () => (await context.sql`select count(*) from desks`)[0].count;
    const before = await count();
    const { status, stdout, stderr } = await runCli(["backtest", ...given(), "--json"], { env });
    expect([status, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringMatching(message)]]);
    expect(await count()).toBe(before);
  });
});
