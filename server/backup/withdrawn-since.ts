import type { Database } from "@/db/client";
import { passwordLinks, sessions } from "@/db/schema/people";
import { changeAccess, removePerson } from "@/server/auth/access";
import { changePeople, HOST, namesOf, personRow, updatePerson } from "@/server/auth/people";
import type { Role } from "@/server/auth/roles";
import { type Classification, clears } from "@/server/mesh/classification";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { readLeniently } from "@/server/observability/audit/rows";
import { numbered, type Sink } from "@/server/observability/drain/sink";
import { listAgents, revokeAgent } from "@/server/orchestrator/outside/tokens";
import { isCountersignError } from "@/server/platform/errors";

interface PersonAct {
  index: number;
  kind: string;
  person: string;
  role: Role;
  clearance: Classification;
}

/** Any of these may have been ended or revoked since the backup, so none works again. Returns the agents. */
export async function endAllAccess(db: Database): Promise<string[]> {
  await db.delete(sessions);
  await db.delete(passwordLinks);
  const live = (await listAgents(db)).filter(({ revokedAt }) => !revokedAt);
  for (const { desk, agent } of live) await revokeAgent(db, HOST, { desk, name: agent });
  return live.map(({ desk, agent }) => `${agent} on ${desk}`);
}

async function* drainedActs(drain: Sink, branch: string): AsyncGenerator<PersonAct> {
  for (let start = 0; ;) {
    const text = await drain.read(`${branch}/logs/${INSTALL_LOG}/entries/${numbered(start, "jsonl")}`);
    if (!text) return;
    const lines = text.trimEnd().split("\n");
    yield* lines.map((line) => readLeniently(line) as unknown as PersonAct);
    start += lines.length;
  }
}

/** Says what it did. It only ever takes away, so an entry needs no proof. */
async function repeat(db: Database, { kind, person, role, clearance }: PersonAct): Promise<string | undefined> {
  const row = await personRow(db, person);
  const change = { person, grant: [], revoke: [] };
  if (kind === "person.removed") return removePerson(db, HOST, person).then(() => "is removed");
  if (kind === "person.role-revoked" && row.roles.includes(role))
    return changeAccess(db, HOST, { ...change, revoke: [role] }).then(() => `is no longer ${role}`);
  if (kind === "person.clearance-changed" && !clears(clearance, row.clearance as Classification))
    return changeAccess(db, HOST, { ...change, clearance }).then(() => `is cleared for ${clearance}`);
  if (!kind.startsWith("person.password-") || !row.passwordHash) return undefined;
  await changePeople(db, (tx) => updatePerson(tx, person, { passwordHash: null }));
  return "had changed their password, and needs a new one";
}

/** Takes away again what the drain shows that people lost after the first `size` entries of the install's log. */
export async function withdrawAgain(db: Database, drain: Sink, branch: string, size: number): Promise<string[]> {
  const done: string[] = [];
  for await (const act of drainedActs(drain, branch)) {
    if (!(act.index >= size && act.kind?.startsWith("person."))) continue;
    const outcome = await repeat(db, act).catch((error: unknown) => {
      if (!isCountersignError(error)) throw error;
      return error.code === "not-found" ? undefined : `had lost access, and has it back. ${error.message.slice(0, -1)}`;
    });
    if (outcome) done.push(`${(await namesOf(db, [act.person]))[act.person]} ${outcome}.`);
  }
  return done;
}
