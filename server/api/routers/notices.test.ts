import { createHmac } from "node:crypto";
import { sql } from "drizzle-orm";
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { appRouter } from "@/server/api/root";
import { noticeConsumer } from "@/server/observability/notices/deliver";
import { notify } from "@/server/observability/notices/notify";
import { impose } from "@/server/orchestrator/halts";
import { testDatabase } from "@/server/testing/database";
import { deliverNext, startWorker } from "@/server/testing/jobs";
import { flatMarket } from "@/server/testing/market";
import { staffedDesk } from "@/server/testing/operators";
import { signedInContext } from "@/server/testing/people";
import { startMailServer, startWebhook } from "@/server/testing/receivers";

const SECRET = "a signing secret for tests";
const PASSWORD = "the mail password";

const { db, drop } = await testDatabase();
const context = await signedInContext(db, "admin", ["admin"], "confidential");
const { notices } = appRouter.createCaller(context);
const mail = await startMailServer(PASSWORD);
const email = {
  host: "127.0.0.1",
  port: mail.port,
  security: "none",
  user: "desk",
  password: PASSWORD,
  from: "desk@example.com",
  to: ["operator@example.com"],
} as const;
let hook: Awaited<ReturnType<typeof startWebhook>>;

beforeEach(async () => {
  hook = await startWebhook();
  mail.received.length = 0;
  await notices.setWebhook({ url: hook.url, secret: SECRET });
});
afterEach(async () => {
  hook.stop();
  for (const channel of ["webhook", "email"] as const) await notices.remove({ channel });
});
afterAll(() => Promise.all([drop(), mail.stop()]));

const queue = (title = "A title") =>
  db.transaction((tx) => notify(tx, { kind: "test", title, text: "Some text", path: "/" }));
const makeDue = () => db.execute(sql`update countersign_jobs.job set start_after = now()`);

async function delivered() {
  while (await deliverNext(db, "webhook"));
  return hook.received.splice(0).map(({ body }) => JSON.parse(body).notice);
}

test("a webhook is signed over its time and body, and Slack's markup stays text", async () => {
  await queue("<!channel> & <https://example.com|*this*>");
  await deliverNext(db, "webhook");
  const [{ headers, body }] = hook.received;
  const signature = createHmac("sha256", SECRET)
    .update(`v0:${headers["x-countersign-timestamp"]}:${body}`)
    .digest("hex");
  expect(headers["x-countersign-signature"]).toBe(`v0=${signature}`);
  expect(JSON.parse(body)).toMatchObject({
    mrkdwn: false,
    text: expect.stringContaining("&lt;!channel&gt; &amp; &lt;https://example.com|*this*&gt;\n"),
  });
});

test("an email's title cannot add a header or a recipient", async () => {
  await notices.setEmail(email);
  await queue("Hello\r\nBcc: other@example.com");
  await deliverNext(db, "email");
  const [{ to, message }] = mail.received;
  expect(to).toEqual(["operator@example.com"]);
  expect(message.split("\r\n\r\n")[0]).toMatch(/^Subject: Hello Bcc: other@example.com\r$/m);
});

test("a failed notice is tried again later under the same id, with waits that grow, and is given up at last", async () => {
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  hook.status = 500;
  await queue();
  const waits = [];
  while (await deliverNext(db, "webhook")) {
    expect(await deliverNext(db, "webhook")).toBe(false);
    waits.push(
      ...(
        await db.execute(sql`select extract(epoch from start_after - now())::int as s from countersign_jobs.job`)
      ).map(({ s }) => s),
    );
    await makeDue();
  }
  expect([hook.received.length, new Set(hook.received.map(({ body }) => JSON.parse(body).notice.id)).size]).toEqual([
    12, 1,
  ]);
  expect(waits.at(-1)).toBeGreaterThan(100 * waits[0]);
  expect((await notices.channels()).webhook).toMatchObject({
    lastError: "The webhook answered with status 500.",
    waiting: 0,
  });
  expect(String(log.mock.calls)).toMatch(/gave up/);
  log.mockRestore();
});

test("the worker sends again what a dead worker had in hand, and a failing webhook holds up no email", async () => {
  hook.status = 500;
  await notices.setEmail(email);
  await queue();
  await db.execute(
    sql`update countersign_jobs.job set state = 'active', started_on = now() - interval '2 minutes' where name = 'notices-email'`,
  );
  const stop = startWorker(db, [noticeConsumer(db, "webhook"), noticeConsumer(db, "email")], { pollMs: 100 });
  await expect.poll(() => makeDue().then(() => mail.received.length), { timeout: 15_000 }).toBe(1);
  await stop();
});

test("a notice exists only if its transaction commits", async () => {
  const undone = db.transaction((tx) =>
    notify(tx, { kind: "test", title: "", text: "", path: "/" }).then(() => tx.rollback()),
  );
  await expect(undone).rejects.toThrow();
  expect(await delivered()).toEqual([]);
});

test("people hear of a request that waits, and of a rule's reduce-only, and many requests share a notice", async () => {
  const t = await staffedDesk(db, { data: flatMarket({ bar: (_, day) => (day > 61 ? 40 : 100) }) });
  await t.file("buy", 50, "BBB");
  const { id } = await t.escalate(context.person, 60);
  expect(await delivered()).toMatchObject([
    {
      kind: "request.opened",
      title: `${t.name}: Buy 60 AAA`,
      url: expect.stringContaining(`/approvals?request=${id}`),
    },
  ]);
  for (let order = 0; order < 4; order++) t.take("buy", 1);
  await t.settle();
  expect(await delivered()).toMatchObject([{ title: `${t.name}: 4 requests wait` }]);
  await t.step(2);
  expect(await delivered()).toMatchObject([{ kind: "control.imposed", title: `Reduce-only: ${t.name}` }]);
});

test("nobody hears of a backtest, or of the stand-in's days", async () => {
  const data = flatMarket({ bar: (_, day) => (day > 61 ? 40 : 100) });
  const desks = [
    await staffedDesk(db, { data, config: { standIn: { escalations: "approve", until: "2030-01-01" } } }),
    await staffedDesk(db, { data }),
  ];
  await db.execute(sql`update desks set kind = 'backtest' where id = ${desks[1].record.id}`);
  for (const t of desks) {
    await t.file("buy", 50, "BBB");
    await t.file("buy", 60);
    await t.step(2);
    expect(t.desk.summary().controls).toHaveLength(1);
  }
  await impose(db, { mode: "halt", desk: desks[1].name, by: "host" });
  expect(await delivered()).toEqual([]);
});

test("no secret, address or person's words are in the database, or come back to the browser", async () => {
  await notices.setEmail(email);
  await impose(db, { mode: "halt", symbol: "ZZZ", by: context.person.id, reason: "My own words" });
  const stored = JSON.stringify(
    await Promise.all(
      ["countersign_jobs.job", "notice_channels", "audit_entries"].map((table) => db.execute(`select * from ${table}`)),
    ),
  );
  expect(stored).toContain("Halted: ZZZ on every desk");
  expect(stored).not.toMatch(/secret-path|signing secret|mail password|example\.com|My own words/);
  expect(JSON.stringify(await notices.channels())).not.toMatch(/secret-path|signing secret|mail password/);
});

test("a test says what went wrong, without quoting a secret", async () => {
  hook.status = 302;
  await expect(notices.sendTest({ channel: "webhook" })).rejects.toThrow("status 302");
  expect(hook.received).toHaveLength(1);
  await notices.setEmail({ ...email, password: "a wrong one" });
  await expect(notices.sendTest({ channel: "email" })).rejects.toThrow(
    /^The mail server refused the user name or password \(535\).$/,
  );
  await notices.setEmail({ ...email, security: "starttls" });
  await expect(notices.sendTest({ channel: "email" })).rejects.toThrow("could not start TLS");
  expect(mail.received).toEqual([]);
});

test("the stored password is kept for the same server, and for no other", async () => {
  await notices.setEmail(email);
  await notices.setEmail({ ...email, password: "", to: ["night@example.com"] });
  await notices.sendTest({ channel: "email" });
  expect(mail.received).toMatchObject([{ to: ["night@example.com"] }]);
  await expect(notices.setEmail({ ...email, password: "", user: "other" })).rejects.toThrow("Enter the password");
  await expect(notices.setEmail({ ...email, to: ["night"] })).rejects.toThrow('"night" is not an email address');
});
