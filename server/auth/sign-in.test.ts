import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Database } from "@/db/client";
import { destroyKey } from "@/server/observability/keys/seal";
import { testDatabase } from "@/server/testing/database";
import { addPerson, PASSWORD, signedInContext, trySignIn } from "@/server/testing/people";
import { removePerson } from "./access";
import { ATTEMPT_LIMITS } from "./attempts";
import { createFirstPerson, firstRunPath } from "./first-run";
import { dismissHostActs, history, unseenHostActs } from "./history";
import { resetAsHost } from "./host";
import { invite, renewLink } from "./invitations";
import { HOST, namesOf } from "./people";
import { ROLES } from "./roles";
import { personOfSession, SESSION_SECONDS, startSession } from "./sessions";
import { changePassword, redeemLink } from "./set-password";

let db: Database;

beforeEach(async () => {
  const database = await testDatabase();
  db = database.db;
  return database.drop;
});
afterEach(() => vi.useRealTimers());

const tokenOf = (path?: string | null) => path?.split("=")[1] ?? "";
const skipSeconds = (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);

test("the first-run link creates one person, however many use it at once", async () => {
  const token = tokenOf(await firstRunPath(db));
  const create = (token: string, name: string) =>
    createFirstPerson(db, { token, name, email: `${name}@example.com`, password: PASSWORD });
  await expect(create("a guess", "guest")).rejects.toMatchObject({ code: "forbidden" });

  const results = await Promise.allSettled([create(token, "one"), create(token, "two")]);
  expect(results.filter(({ status }) => status === "fulfilled")).toMatchObject([{ value: { roles: ROLES } }]);
  expect(await firstRunPath(db)).toBeNull();
});

test("no table holds a name, an address, a password or a link's token in the clear", async () => {
  const { person } = await signedInContext(db, "first-admin", ["admin"]);
  const invitee = { name: "Night Desk", email: "night@example.com", clearance: "internal" } as const;
  const link = await invite(db, person.id, { ...invitee, roles: ["operator"] });
  await trySignIn(db, invitee.email, "a wrong password");

  const tables = await db.$client`select tablename from pg_tables where schemaname = 'public'`;
  const rows = await Promise.all(
    tables.map(({ tablename }) => db.$client`select t::text from ${db.$client(tablename)} t`),
  );
  const dump = JSON.stringify(rows);
  expect(dump).toContain("$argon2id$");
  expect(dump).toContain("person.invited");
  for (const secret of ["first-admin", "Night Desk", "example.com", PASSWORD, tokenOf(link.path)]) {
    expect(dump).not.toContain(secret);
  }

  destroyKey(person.id);
  expect(await namesOf(db, [person.id, HOST, "bull"])).toEqual({
    [person.id]: "Erased person",
    host: "The host",
    bull: "bull",
  });
});

test("an address matches in any case, and a password in either Unicode form", async () => {
  const { email } = await addPerson(db, "operator", ["operator"]);
  await resetAsHost(db, email, "caf\u00e9 au lait");
  expect(await trySignIn(db, " Operator@Example.COM ", "cafe\u0301 au lait")).not.toBeNull();
  expect(await trySignIn(db, email, PASSWORD)).toBeNull();
  expect(await trySignIn(db, "nobody@example.com")).toBeNull();
});

test("a session ends with a password change, a reset, removal, and age", async () => {
  const admin = await signedInContext(db, "admin", ["admin"]);
  const [changer, reset, removed] = [
    await signedInContext(db, "changer", ["reviewer"]),
    await signedInContext(db, "reset", ["reviewer"]),
    await signedInContext(db, "removed", ["reviewer"]),
  ];
  const current = { email: changer.person.email, password: PASSWORD, client: "127.0.0.1" };
  await expect(changePassword(db, { ...current, password: "wrong" }, "a new password")).rejects.toThrow(/current/);
  await changePassword(db, current, "a new password");
  const link = await renewLink(db, admin.person.id, reset.person.id);
  await redeemLink(db, { token: tokenOf(link?.path), password: "a new password" });
  await removePerson(db, admin.person.id, removed.person.id);

  for (const { session, person } of [changer, reset, removed]) {
    expect(await personOfSession(db, session)).toBeNull();
    expect(await trySignIn(db, person.email)).toBeNull();
  }
  expect(await personOfSession(db, admin.session)).toEqual(admin.person);
  skipSeconds(SESSION_SECONDS);
  expect(await personOfSession(db, admin.session)).toBeNull();
});

test("a link works once, until it is replaced or expires", async () => {
  const [admin, reviewer] = [await addPerson(db, "admin", ["admin"]), await addPerson(db, "reviewer", ["reviewer"])];
  const issue = async () => tokenOf((await renewLink(db, admin.id, reviewer.id))?.path);
  const use = (token: string) => redeemLink(db, { token, password: PASSWORD });
  const [replaced, used] = [await issue(), await issue()];
  await expect(use(replaced)).rejects.toThrow(/expired/);
  await use(used);
  await expect(use(used)).rejects.toThrow(/expired/);
  const late = await issue();
  skipSeconds(24 * 3600);
  await expect(use(late)).rejects.toThrow(/expired/);
});

test("wrong passwords, even in parallel, shut one client out for a while, and right ones never count", async () => {
  const { email } = await addPerson(db, "operator", ["operator"]);
  for (let count = 0; count <= ATTEMPT_LIMITS.pair; count++) expect(await trySignIn(db, email)).not.toBeNull();

  const guesses = await Promise.allSettled(Array.from({ length: 60 }, () => trySignIn(db, email, "a guess")));
  expect(guesses.filter(({ status }) => status === "fulfilled")).toHaveLength(ATTEMPT_LIMITS.pair);
  await expect(trySignIn(db, email)).rejects.toThrow("Too many wrong passwords. Try again in 15 min.");
  expect(await trySignIn(db, email, PASSWORD, "another client")).not.toBeNull();
  skipSeconds(15 * 60);
  expect(await trySignIn(db, email)).not.toBeNull();
});

test("guesses are also limited across clients and across accounts", async () => {
  const guess = (count: number, from: (index: number) => [string, string]) =>
    Promise.all(Array.from({ length: count }, (_, index) => trySignIn(db, from(index)[0], "a guess", from(index)[1])));
  await guess(ATTEMPT_LIMITS.account, (index) => ["one@example.com", `client ${index}`]);
  await expect(trySignIn(db, "one@example.com")).rejects.toThrow(/Too many/);
  await guess(ATTEMPT_LIMITS.client, (index) => [`${index}@example.com`, "one client"]);
  await expect(trySignIn(db, "new@example.com", PASSWORD, "one client")).rejects.toThrow(/Too many/);
});

test("the host's acts are found among many sign-ins, before and after their places are stored", async () => {
  const { id } = await addPerson(db, "admin", ["admin"]);
  for (let count = 0; count < 150; count++) await db.transaction((tx) => startSession(tx, id, "password"));
  const unseen = async () => (await unseenHostActs(db, id)).map(({ index }) => index);
  expect(await unseen()).toEqual([0]);
  await addPerson(db, "reviewer", ["reviewer"]);
  expect(await unseen()).toEqual([151, 0]);
  await dismissHostActs(db, id, 0);
  expect(await unseen()).toEqual([151]);
});

test("history pages through every change once", async () => {
  const [admin, reviewer] = [await addPerson(db, "admin", ["admin"]), await addPerson(db, "reviewer", ["reviewer"])];
  for (let count = 0; count < 28; count++) await renewLink(db, admin.id, reviewer.id);
  const first = await history(db);
  const second = await history(db, first.next);
  expect([...first.changes, ...second.changes].map(({ index }) => index)).toEqual([...Array(30).keys()].reverse());
  expect(second.next).toBeUndefined();
  expect(second.changes.at(-1)).toMatchObject({ text: "The host added admin as admin", byHost: true });
});
