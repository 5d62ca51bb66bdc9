import { randomUUID } from "node:crypto";
import { SCOPE_NAMES } from "@/server/agents/outside/terms";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { required } from "@/server/platform/errors";
import { type Api, apiOf, cookieOf, type Install, untilSigned } from "./install";

/** Drawn anew in every run, so that nothing can be tuned to the inputs. */
export const upTo = (limit: number): number => Math.floor(Math.random() * limit);
export const any = <Item>(items: readonly Item[]): Item => required(items[upTo(items.length)], "item");
export const maybe = <Item>(item: Item, chance = 0.4): Item | undefined => (Math.random() < chance ? item : undefined);

export type Subjects = Awaited<ReturnType<typeof subjectsOf>>;

async function startedJob(api: Api): Promise<string> {
  await api.audit.verify.mutate({ log: INSTALL_LOG });
  const { logs } = await api.audit.logs.query();
  return required(logs.find(({ name }) => name === INSTALL_LOG)?.job, "job").id;
}

async function tokenOn(api: Api, desk: string): Promise<string> {
  const terms = { owner: "Benchmark", version: "1", scopes: SCOPE_NAMES, callsPerMinute: 60_000, desk };
  const name = `bench-${randomUUID().slice(0, 8)}`;
  const agent = { ...terms, name, space: "portfolio", clearance: "confidential" } as const;
  return (await api.outsideAgents.register.mutate(agent)).token;
}

/** Who asks, and what there is to ask about, from all over an install's history. */
export async function subjectsOf(install: Install) {
  const cookies = {
    owner: await cookieOf(install, "owner"),
    operator: await cookieOf(install, "operator"),
    visitor: await cookieOf(install, "visitor"),
  };
  const api = apiOf(install, cookies.owner);
  await untilSigned(api);
  const sample = async (table: string, value: string, where = "true"): Promise<string[]> => {
    const query = `select (${value})::text from ${table} join desks on desks.id = desk where ${where} order by random()`;
    return (await install.db.$client.unsafe(`${query} limit 500`).values()).flat();
  };
  const idOf = (column: string): string => `name || '.' || ${column}`;
  const { agents } = await api.outsideAgents.list.query();
  for (const { desk, agent: name, revokedAt } of agents)
    if (!revokedAt) await api.outsideAgents.revoke.mutate({ desk, name });
  const { version: base, drafts } = await api.policies.standing.query();
  const { files } = await api.policies.version.query({ number: base });
  const main = "name = 'council'";
  const sizes = await install.db.$client<{ name: string; events: number; entries: number }[]>`
    select name, last_seq::int as events, size::int as entries from desks join audit_logs using (name)`;
  return {
    install,
    cookies,
    api,
    sizeOf: (desk: string) =>
      required(
        sizes.find(({ name }) => name === desk),
        "desk",
      ),
    days: await sample("marks", "date", main),
    symbols: await api.decisions.symbols.query({ desk: "council" }),
    agents: (await api.agents.roster.query({ desk: "council" })).agents
      .map(({ id }) => id)
      .filter((id) => !id.startsWith("ext-")),
    decisions: await sample("decisions", idOf("seq"), main),
    trades: await sample("fills", idOf("decision"), main),
    requests: await sample("queue", idOf("seq")),
    runs: await sample("runs", idOf("seq")),
    modelRuns: await sample("runs", idOf("seq"), "name = 'macro'"),
    people: (await api.erasure.subjects.query()).slice(0, 4).map(({ id }) => id),
    kinds: (await api.audit.choices.query({ log: "council" })).kinds,
    draft: drafts[0] ?? (await api.policies.start.mutate({ base, files })),
    job: await startedJob(api),
    tokens: { council: await tokenOn(api, "council"), swarm: await tokenOn(api, "swarm") },
  };
}
