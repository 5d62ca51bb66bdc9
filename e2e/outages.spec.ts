import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { startCluster, stopCluster } from "@/db/local/cluster";
import { scratchHome } from "@/server/testing/scratch-home";
import { signIn } from "./support/fixtures";
import { type Install, openInstall, TAKEOVER } from "./support/install";
import { visit } from "./support/screens";

const DISK_MIB = 200;

let install: Install;
let cleanUps: (() => unknown)[] = [];

test.afterEach(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
  cleanUps = [];
});

async function serving(page: Page, home: string, options: { isRemote: boolean }) {
  install = await openInstall(home, ["one"], options);
  cleanUps.unshift(install.close);
  const [server, person] = await Promise.all([install.start("serve", "--port", "0"), install.addOperator()]);
  await signIn(page.request, server.url, person);
  await visit(page, `${server.url}/desks/one`);
  await install.expectTrading();
  const health = async () => {
    const response = await fetch(`${server.url}/api/health`);
    return { status: response.status, ...(await response.json()) };
  };
  return {
    ...server,
    async expectStopped(trouble: string, reason: string) {
      const words = `Trading has stopped, as ${reason}.`;
      const error = expect.stringContaining(words);
      await expect.poll(health, TAKEOVER).toEqual({ status: 503, ok: false, trouble, error });
      await expect.poll(() => server.output.stderr).toContain(words);
      await expect(page.getByRole("alert").getByText(words).first()).toBeVisible();
    },
    async expectRecovered() {
      await install.expectTrading();
      await expect.poll(health, TAKEOVER).toEqual({ status: 200, ok: true });
      await expect(page.getByText("Trading has stopped")).toHaveCount(0);
    },
  };
}

test("a lost database, and one whose disk is full, stop trading until they are mended", async ({ page }) => {
  const server = await serving(page, scratchHome(), { isRemote: true });

  await stopCluster(install.home);
  await server.expectStopped("database-away", "the database is away");
  expect(await install.cli(["status"])).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot reach") });
  await page.getByRole("button", { name: "Halt", exact: true }).click();
  await page.getByRole("button", { name: "Halt everything" }).click();
  await expect(page.getByRole("dialog")).toContainText("This failed, as the database is away.");
  await page.reload();
  await server.expectStopped("database-away", "the database is away");
  await startCluster(install.home);
  await server.expectRecovered();
  await expect(page.getByRole("heading", { name: "one" })).toBeVisible();

  const makeRoom = await install.duringCommits("one", 0, "raise 'could not extend file' using errcode = 'disk_full'");
  await server.expectStopped("disk-full", "the disk is full");
  expect((await install.cli(["status"])).stderr).toContain("the disk is full");
  await makeRoom();
  await server.expectRecovered();

  const held = await install.gate("one", (await install.committed("one")) + 1);
  const name = await held.reached();
  const before = await install.committed("one");
  server.child.kill("SIGTERM");
  await install.expectStopping(name);
  await held.open();
  expect((await server.done).status).toBe(0);
  expect(await install.committed("one")).toBeGreaterThan(before);
  await install.expectWhole();
});

test("a home that really fills up, under a local database that then crashes, loses nothing", async ({ page }) => {
  const disk = scratchHome();
  const isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_MIB}m,mode=711`, "tmpfs", disk]).status === 0;
  cleanUps.push(
    () => isMounted && spawnSync("umount", ["--lazy", disk]),
    () => rmSync(disk, { recursive: true }),
  );
  test.skip(!isMounted, "A tmpfs cannot be mounted here.");
  const server = await serving(page, join(disk, "home"), { isRemote: false });

  const ballast = join(disk, "ballast");
  expect(() => writeFileSync(ballast, Buffer.alloc(DISK_MIB * 2 ** 20))).toThrow("ENOSPC");
  await server.expectStopped("disk-full", "the disk is full");
  const reached = await install.committed("one");
  expect((await install.cli(["status"])).stderr).toContain("the disk is full");
  expect(await install.committed("one")).toBe(reached);

  process.kill(parseInt(readFileSync(join(install.home, "postgres/data/postmaster.pid"), "utf8"), 10), "SIGKILL");
  rmSync(ballast);
  await server.expectRecovered();
  await install.expectWhole();
});
