import { and, desc, eq, inArray } from "drizzle-orm";
import type { Database } from "@/db/client";
import { auditEntries } from "@/db/schema/audit";
import { people } from "@/db/schema/people";
import { inInstallLog } from "@/server/observability/audit/install-log";
import { HOST, namesOf, personRow } from "./people";
import { peopleActs } from "./people-acts";

const PAGE_SIZE = 25;

interface PersonAct {
  index: number;
  at: string;
  kind: string;
  actor: string;
  person: string;
  requestedBy?: string;
  selfApproved?: true;
  roles?: string[];
  role?: string;
  wants?: string;
  clearance?: string;
}

interface Change {
  /** Its place in the install's log. */
  index: number;
  at: string;
  text: string;
  byHost: boolean;
  selfApproved: boolean;
}

/** Changes to people, newest first. `next` is the `before` of the following page. */
export async function history(
  db: Database,
  before = Infinity,
): Promise<{ changes: Change[]; next: number | undefined }> {
  const earlier = (await peopleActs(db)).all.filter((index) => index < before);
  const changes = await readLatest(db, earlier);
  return { changes, next: earlier.length > PAGE_SIZE ? changes.at(-1)?.index : undefined };
}

/** What the host did to people since this person last dismissed the notice of it, newest first. */
export async function unseenHostActs(db: Database, person: string): Promise<Change[]> {
  const [{ hostActsSeen }, { byHost }] = await Promise.all([personRow(db, person), peopleActs(db)]);
  return readLatest(
    db,
    byHost.filter((index) => index > hostActsSeen),
  );
}

export async function dismissHostActs(db: Database, person: string, through: number): Promise<void> {
  await db.update(people).set({ hostActsSeen: through }).where(eq(people.id, person));
}

async function readLatest(db: Database, indexes: number[]): Promise<Change[]> {
  if (indexes.length === 0) return [];
  const rows = await db
    .select({ entry: auditEntries.entry })
    .from(auditEntries)
    .where(and(inInstallLog, inArray(auditEntries.index, indexes.slice(-PAGE_SIZE))))
    .orderBy(desc(auditEntries.index));
  const acts = rows.map(({ entry }): PersonAct => JSON.parse(entry));
  const names = await namesOf(
    db,
    acts.flatMap((act) => [act.actor, act.person, act.requestedBy ?? act.actor]),
  );
  return acts.map((act) => ({
    index: act.index,
    at: act.at,
    text: describe(act, names),
    byHost: act.actor === HOST,
    selfApproved: act.selfApproved ?? false,
  }));
}

function describe(act: PersonAct, names: Record<string, string>): string {
  const person = names[act.person];
  const own = act.actor === act.person;
  const want = act.wants === "reset" ? "a password reset" : `the ${act.wants} role`;
  const deeds: Record<string, string> = {
    "person.added": own ? "created the first account" : `added ${person} as ${act.roles?.join(", ")}`,
    "person.invited": `invited ${person}`,
    "person.joined": "joined",
    "person.change-requested": `asked for ${want} for ${person}`,
    "person.change-declined": `declined ${want} for ${person}`,
    "person.role-granted": `granted ${person} the ${act.role} role`,
    "person.role-revoked": `revoked the ${act.role} role of ${person}`,
    "person.clearance-changed": `set the clearance of ${person} to ${act.clearance}`,
    "person.reset-issued": `made a password reset link for ${person}`,
    "person.password-set": own ? "set a password through a link" : `set a new password for ${person}`,
    "person.password-changed": "changed their password",
    "person.removed": `removed ${person}`,
  };
  const asked = act.requestedBy && act.requestedBy !== act.actor ? `, as ${names[act.requestedBy]} asked` : "";
  return `${names[act.actor]} ${deeds[act.kind] ?? `acted on ${person} (${act.kind})`}${asked}`;
}
