import { spawn } from "node:child_process";
import { appendFileSync, chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import postgres from "postgres";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";
import { startCluster, stopCluster } from "./cluster";

afterEach(() => vi.unstubAllEnvs());

function newHome(name = "home") {
  const parent = scratchHome();
  const home = join(parent, name);
  onTestFinished(async () => {
    await removeHome(home);
    await removeHome(parent);
  });
  return home;
}

const inData = (home, file) => join(home, "postgres", "data", file);

async function query(url, text) {
  const sql = postgres(url, { max: 1 });
  try {
    return await sql.unsafe(text);
  } finally {
    await sql.end();
  }
}

describe.each([
  ["whichever Postgres comes first", process.env.PATH],
  ["the npm binaries", ""],
])("with %s", (_, path) => {
  test("racing first starts make one cluster, which is durable and has no TCP port", async () => {
    vi.stubEnv("PATH", path);
    const home = newHome();
    chmodSync(dirname(home), 0o711);
    const urls = await Promise.all([1, 2, 3].map(() => startCluster(home)));
    expect(new Set(urls).size).toBe(1);
    expect(readdirSync(join(home, "postgres")).sort()).toEqual(["data", "server.log"]);

    const rows = await query(urls[0], "select name, setting from pg_settings");
    const found = Object.fromEntries(rows.map((row) => [row.name, row.setting]));
    expect(found).toMatchObject({
      fsync: "on",
      synchronous_commit: "on",
      listen_addresses: "",
      server_encoding: "UTF8",
    });
    expect(statSync(found.unix_socket_directories).mode & 0o777).toBe(0o700);
    if (path === "") expect(found.server_version).toMatch(/^18\./);
  });

  test("a long, odd home under a private folder survives kill -9, and the folder stays private", async () => {
    vi.stubEnv("PATH", path);
    const home = newHome(`my "desks", $HOME é ${"x".repeat(120)}`);
    await query(await startCluster(home), "create table kept as select 42 as answer");
    process.kill(Number.parseInt(readFileSync(inData(home, "postmaster.pid"), "utf8"), 10), "SIGKILL");

    expect(await query(await startCluster(home), "select answer from kept")).toEqual([{ answer: 42 }]);
    expect(statSync(dirname(home)).mode & 0o777).toBe(0o700);
  });
});

test("a stopped cluster says why it cannot start, and never signals a stale pid's new owner", async () => {
  const home = newHome();
  await startCluster(home);
  const pidFile = readFileSync(inData(home, "postmaster.pid"), "utf8");
  expect(await stopCluster(home)).toBe(true);

  appendFileSync(inData(home, "postgresql.conf"), "shared_buffers = plenty\n");
  await expect(startCluster(home)).rejects.toThrow(
    /^Cannot start the local database: .*contains errors.*server\.log\.$/,
  );

  const { uid, gid } = statSync(inData(home, "."));
  const bystander = spawn("sleep", ["60"], { uid, gid, cwd: "/" });
  onTestFinished(() => bystander.kill());
  writeFileSync(inData(home, "postmaster.pid"), pidFile.replace(/^\d+/, String(bystander.pid)));
  expect(await stopCluster(home)).toBe(false);
  expect(bystander.signalCode).toBeNull();

  writeFileSync(inData(home, "PG_VERSION"), "99\n");
  await expect(startCluster(home)).rejects.toThrow(/made by Postgres 99/);
});
