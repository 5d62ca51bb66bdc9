import { randomUUID } from "node:crypto";
import type { AnyTRPCProcedure } from "@trpc/server";
import superjson from "superjson";
import { appRouter } from "@/server/api/root";
import { OPERATIONS } from "@/server/api/v1/operations";
import { required } from "@/server/platform/errors";
import { apiOf, clearQueue } from "./install";
import { PAGES } from "./pages";
import { INPUTS } from "./queries";
import { any, maybe, type Subjects, upTo } from "./subjects";
import { type Case, timed } from "./timing";

const desk = "council";

/** The time to the last byte. A refusal is no answer, and counts for nothing. */
async function fetchMs({ install }: Subjects, path: string, init: RequestInit): Promise<number | undefined> {
  const started = performance.now();
  const response = await fetch(install.url + path, init);
  const body = await response.arrayBuffer();
  const ms = performance.now() - started;
  if (response.status >= 500) throw new Error(`${path}: ${Buffer.from(body)}`);
  return response.ok ? ms : undefined;
}

/** One call in four comes from a person with little clearance. */
const signedIn = ({ cookies }: Subjects): RequestInit => ({
  headers: { cookie: maybe(cookies.visitor, 0.25) ?? cookies.owner },
});

export const QUERIES: Case[] = Object.entries(appRouter._def.procedures as object as Record<string, AnyTRPCProcedure>)
  .filter(([, { _def }]) => _def.type === "query")
  .map(([name]) => {
    const [router = "", query = ""] = name.split(".");
    const make = (INPUTS as Record<string, Record<string, (s: Subjects) => unknown>>)[router]?.[query];
    const search = (s: Subjects): string => (make ? `?input=${encodeURIComponent(superjson.stringify(make(s)))}` : "");
    return { name, time: (s) => fetchMs(s, `/api/trpc/${name}${search(s)}`, signedIn(s)) };
  });

export const RENDERS: Case[] = Object.entries(PAGES).map(([name, { path }]) => ({
  name,
  time: (s) => fetchMs(s, path(s), signedIn(s)),
}));

const key = (): { idempotencyKey: string } => ({ idempotencyKey: randomUUID() });
const anIntent = (s: Subjects): object => ({
  ...key(),
  symbol: any(s.symbols),
  side: "buy",
  quantity: 1,
  confidence: 0.8,
});

function rest(s: Subjects, name: string, input: object, on: keyof Subjects["tokens"]): [string, RequestInit] {
  const { method, path } = required(
    OPERATIONS.find((operation) => operation.name === name),
    name,
  );
  const init = { method, headers: { authorization: `Bearer ${s.tokens[on]}` } };
  if (method === "POST") return [`/api/v1${path}`, { ...init, body: JSON.stringify(input) }];
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  return [`/api/v1${path}?${new URLSearchParams(given)}`, init];
}

async function filedIntent(s: Subjects): Promise<object> {
  const [path, init] = rest(s, "submit_intent", anIntent(s), desk);
  return { intent: (await (await fetch(s.install.url + path, init)).json()).id };
}

const REST_INPUTS: Record<string, (s: Subjects) => object | Promise<object>> = {
  get_standing: () => ({}),
  get_statistics: () => ({}),
  get_verdict: filedIntent,
  get_trajectory: (s) => ({ after: upTo(s.sizeOf("swarm").events / 2), limit: 20 }),
  read_events: (s) => ({
    after: upTo(s.sizeOf(desk).events),
    type: maybe(any(["clock.closed", "order.filled", "desk.created", "absent"])),
  }),
  submit_intent: (s) => ({ ...anIntent(s), observe: true }),
  publish: () => ({ text: "A note" }),
  acknowledge: (s) => ({ cursor: upTo(s.sizeOf(desk).events) }),
};

/** Every read, which fails here if it has no inputs above, and the main writes. */
export const REST: Case[] = OPERATIONS.filter(({ method, name }) => method === "GET" || name in REST_INPUTS).map(
  ({ name, method, path }) => {
    const make = required(REST_INPUTS[name], `input for ${name}`);
    const on = name === "get_trajectory" ? "swarm" : desk;
    return { name: `${method} ${path}`, time: async (s) => fetchMs(s, ...rest(s, name, await make(s), on)) };
  },
);

const MUTATIONS: Record<string, (s: Subjects) => Promise<number>> = {
  "desks.look": ({ api }) => timed(() => api.desks.look.mutate({ desk })),
  "manageDesks.setClock": ({ api }) => timed(() => api.manageDesks.setClock.mutate({ desk, paused: true })),
  async "manageDesks.step"({ api }) {
    await clearQueue(api, desk);
    return timed(() => api.manageDesks.step.mutate({ desk }));
  },
  "policies.save": ({ api, draft: { id } }) =>
    api.policies.draft
      .query({ id })
      .then(({ hash, files }) => timed(() => api.policies.save.mutate({ draft: id, hash, files }))),
  async "halts.impose"({ api, symbols, install, cookies }) {
    const ms = await timed(() => api.halts.impose.mutate({ mode: "halt", desk, symbol: any(symbols) }));
    for (const { id } of (await api.halts.inForce.query()).controls.filter(({ by }) => by !== null)) {
      await api.halts.askToResume.mutate({ id, reason: "Only a test" });
      await apiOf(install, cookies.operator).halts.countersignResume.mutate({ id });
    }
    return ms;
  },
};

export const ACTS: Case[] = Object.entries(MUTATIONS).map(([name, time]) => ({ name, time }));
