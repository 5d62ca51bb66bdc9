import { TOKEN_NEEDED } from "@/server/api/v1/admit-token";
import { can, PERMISSIONS, type Permission, ROLES, type Role, refusal } from "@/server/auth/roles";
import { type Entrance, findEntrances } from "./support/entrances";
import { expect, test } from "./support/own-product";

/** All that needs no sign-in. Adding to it is a decision, so it is made here as well as in the source. */
const PUBLIC = [
  "GET /api/auth/x",
  "GET /api/health",
  "GET /api/metrics",
  "GET /api/trpc/x",
  "GET /api/v1/openapi.json",
  "GET /first-run",
  "GET /join",
  "GET /sign-in",
  "POST /api/auth/x",
  "POST /api/trpc/account.createFirst",
  "POST /api/trpc/account.redeemLink",
  "POST /api/trpc/x",
];

const nameOf = ({ method, path }: Entrance) => `${method} ${path}`;

/** Knocks with input that nothing accepts: permission is checked first, so those let in change next to nothing. */
async function knock(url: string, { method, path, access }: Entrance, cookie: string) {
  const response = await fetch(url + path, {
    method,
    redirect: "manual",
    headers: { cookie, "content-type": "application/json" },
    body: ["GET", "HEAD"].includes(method) ? undefined : JSON.stringify({ json: -1 }),
  });
  const isStream = response.headers.get("content-type")?.includes("event-stream");
  let body = "";
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    body += text;
    // A stream's first event is a greeting, and its second the verdict.
    if (isStream && body.split("\n\n").length > 2) break;
  }
  if (response.headers.get("location")?.startsWith("/sign-in") || body.includes("Sign in first."))
    return "sent to sign in";
  if (body.includes(TOKEN_NEEDED)) return "asked for a token";
  return body.includes(refusal(access as Permission)) ? "refused" : "let in";
}

function expected(access: Entrance["access"], roles: Role[] | null) {
  if (access === "token") return "asked for a token";
  if (!roles) return "sent to sign in";
  return can({ roles }, access as Permission) ? "let in" : "refused";
}

test("every procedure, route and page declares a permission and keeps to it", async ({ own, pageOf }) => {
  test.slow();
  const entrances = findEntrances();
  const undeclared = entrances.filter(
    ({ access = "" }) => !["public", "token"].includes(access) && !(access in PERMISSIONS),
  );
  expect(undeclared.map(nameOf), "declares no permission").toEqual([]);
  expect(
    entrances
      .filter(({ access }) => access === "public")
      .map(nameOf)
      .sort(),
  ).toEqual(PUBLIC.toSorted());

  async function visitor(name: string, role: Role) {
    const page = await pageOf(await own.addPerson(`${name}@example.com`, [role]));
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
    return { name, roles: [role], cookie, request: page.request };
  }
  const holders = await Promise.all(ROLES.map((role) => visitor(role, role)));
  const revoked = await visitor("revoked", "operator");
  const { user } = await (await revoked.request.get("/api/auth/session")).json();
  const revocation = { data: { json: { person: user.id, revoke: ["operator"] } } };
  await holders[ROLES.indexOf("admin")]?.request.post("/api/trpc/people.changeAccess", revocation);
  const visitors = [...holders, { ...revoked, roles: [] }, { name: "nobody", roles: null, cookie: "" }];

  for (const entrance of entrances.filter(({ access }) => access !== "public")) {
    await Promise.all(
      visitors.map(async ({ name, roles, cookie }) => {
        const verdict = await knock(own.url, entrance, cookie);
        expect.soft(verdict, `${name} at ${nameOf(entrance)}`).toBe(expected(entrance.access, roles));
      }),
    );
  }
});
