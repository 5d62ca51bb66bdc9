import { beforeEach, expect, test } from "vitest";
import type { Database } from "@/db/client";
import { testDatabase } from "@/server/testing/database";
import { addPerson, PASSWORD, trySignIn } from "@/server/testing/people";
import { changeAccess, removePerson } from "./access";
import { directory } from "./directory";
import { history } from "./history";
import { invite, renewLink } from "./invitations";
import type { Link } from "./links";
import { countersign, decline, waitingFor } from "./requests";
import { ROLES, type Role } from "./roles";
import { maySelfApprove } from "./self-approval";
import { redeemLink } from "./set-password";

let db: Database;
let admin: string;

beforeEach(async () => {
  const database = await testDatabase();
  db = database.db;
  admin = (await addPerson(db, "admin", [...ROLES])).id;
  return database.drop;
});

const add = async (name: Role) => (await addPerson(db, name, [name])).id;
const inviteAs = (name: string, role: Role) =>
  invite(db, admin, { name, email: `${name}@example.com`, roles: [role], clearance: "internal" });
const use = (link: Link | null, password = PASSWORD) =>
  redeemLink(db, { token: link?.path.split("=")[1] ?? "", password });
const grant = (person: string, role: Role) => changeAccess(db, admin, { person, grant: [role], revoke: [] });
const member = async (name: string) => (await directory(db)).people.find((person) => person.name === name);
const openRequest = async () => (await directory(db)).requests[0]?.id ?? "none";

test("an admin who is alone self-approves the second approver, and never again", async () => {
  await use(await inviteAs("reader", "reviewer"));
  const link = await inviteAs("second", "operator");
  expect(await maySelfApprove(db)).toBe(true);

  await use(link);
  expect((await history(db)).changes[0]).toMatchObject({
    text: "admin granted second the operator role",
    selfApproved: true,
  });
  expect(await maySelfApprove(db)).toBe(false);

  await removePerson(db, admin, (await member("second"))?.id ?? "");
  expect(await maySelfApprove(db)).toBe(false);
});

test("of invitations made while alone, only the first to be used is self-approved", async () => {
  const links = [await inviteAs("one", "operator"), await inviteAs("two", "operator")];
  await Promise.all(links.map((link) => use(link)));
  const roles = [(await member("one"))?.roles, (await member("two"))?.roles];
  expect(roles.flat()).toEqual(["operator"]);
  expect((await directory(db)).requests).toHaveLength(1);
});

test("a role that approves waits for its person to join, and for somebody other than who asked", async () => {
  const operator = await add("operator");
  const link = await inviteAs("third", "compliance");
  await expect(countersign(db, operator, await openRequest())).rejects.toThrow(/accepted the invitation/);
  await use(link);
  expect(await member("third")).toMatchObject({ roles: [], pendingRoles: ["compliance"] });
  expect([await waitingFor(db, admin), await waitingFor(db, operator)]).toEqual([0, 1]);

  await expect(countersign(db, admin, await openRequest())).rejects.toThrow(/somebody else/);
  await countersign(db, operator, await openRequest());
  expect(await member("third")).toMatchObject({ roles: ["compliance"], pendingRoles: [] });
  expect((await history(db)).changes[0]).toMatchObject({
    text: "operator granted third the compliance role, as admin asked",
    selfApproved: false,
  });
});

test("a request is answered once, when two people answer together", async () => {
  const [operator, compliance] = [await add("operator"), await add("compliance")];
  await grant(await add("reviewer"), "admin");
  const id = await openRequest();
  const answers = await Promise.allSettled([countersign(db, operator, id), decline(db, compliance, id)]);
  expect(answers.map((answer) => answer.status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("one admin resets a reviewer's password, but an approver's takes two, even with the role revoked", async () => {
  const [operator, compliance] = [await add("operator"), await add("compliance")];
  expect(await renewLink(db, admin, await add("reviewer"))).not.toBeNull();

  await changeAccess(db, admin, { person: operator, grant: [], revoke: ["operator"] });
  expect(await renewLink(db, admin, operator)).toBeNull();
  await use(await countersign(db, compliance, await openRequest()), "a different password");
  expect(await trySignIn(db, "operator@example.com", "a different password")).not.toBeNull();
});

test("a reset link made alone dies when its person becomes an approver", async () => {
  const [operator, reviewer] = [await add("operator"), await add("reviewer")];
  const link = await renewLink(db, admin, reviewer);
  await grant(reviewer, "operator");
  await countersign(db, operator, await openRequest());
  await expect(use(link)).rejects.toThrow(/used or has expired/);
});

test("a former admin's requests and links go with the role", async () => {
  const successor = (await addPerson(db, "successor", ["admin"])).id;
  const link = await inviteAs("friend", "operator");
  await changeAccess(db, successor, { person: admin, grant: [], revoke: ["admin"] });
  expect((await directory(db)).requests).toEqual([]);
  await expect(use(link)).rejects.toThrow(/used or has expired/);
});

test("an admin remains, even when two remove each other at once", async () => {
  await expect(removePerson(db, admin, admin)).rejects.toThrow(/only admin/);
  expect((await member("admin"))?.roles).toEqual(ROLES);

  const other = (await addPerson(db, "other", ["admin"])).id;
  await Promise.allSettled([removePerson(db, admin, other), removePerson(db, other, admin)]);
  expect((await directory(db)).people).toHaveLength(1);
});
