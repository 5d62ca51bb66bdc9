import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "@/server/testing/audit";
import { runCli, startCli } from "@/server/testing/cli";
import { testDatabase } from "@/server/testing/database";

test("once a later version has migrated the database, a running process exits and no command starts", async () => {
  const { db, url, drop } = await testDatabase();
  onTestFinished(drop);
  const env = { DATABASE_URL: url };
  const running = startCli(["worker"], { env });
  onTestFinished(() => running.child.kill("SIGKILL"));
  await vi.waitFor(() => expect(running.output.stdout).toContain("is running"), { timeout: 50_000 });

  await db.$client`insert into drizzle.countersign (hash, created_at) select 'later', max(created_at) + 1 from drizzle.countersign`;
  const commands = [["status"], ["worker"], ["backup", "--out", join(scratchFolder(), "backup.zip")]];
  for (const ended of await Promise.all([running.done, ...commands.map((args) => runCli(args, { env }))]))
    expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Upgrade Countersign") });
}, 120_000);
