import { desc, eq, getTableColumns, inArray, lt } from "drizzle-orm";
import type { Database } from "@/db/client";
import { eventShapes } from "@/db/schema/events";
import { policyDrafts, policyVersions } from "@/db/schema/policies";
import { PORTFOLIO_AGENT } from "@/server/agents/council/playbook";
import { namesOf } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import type { Filer } from "@/server/governance/policy/scope";
import type { Classification } from "@/server/mesh/classification";
import { unseal } from "@/server/observability/keys/seal";
import { filersOf } from "@/server/orchestrator/halts";
import { publishedVersion, type Version } from "@/server/orchestrator/policies/versions";
import { deskNamed, listDesks } from "@/server/orchestrator/registry";
import { seesAccounts } from "@/server/orchestrator/views/clearance";
import { required } from "@/server/platform/errors";
import { type Draft, OPEN_STATES } from "./drafts";

const PAGE_SIZE = 25;

type Signed = Pick<Version, "author" | "approver" | "note">;

type Named<Row> = Row & { authorName: string | null; approverName: string | null };

/** With people's names, and their words unsealed. */
async function allNamed<Row extends Signed>(db: Database, rows: Row[]): Promise<Named<Row>[]> {
  const names = await namesOf(
    db,
    rows.flatMap(({ author, approver }) => [author, approver].flatMap((id) => id ?? [])),
  );
  const nameOf = (id: string | null): string | null => (id && names[id]) ?? null;
  return rows.map((row) => ({
    ...row,
    note: row.author && row.note && unseal(row.author, row.note),
    authorName: nameOf(row.author),
    approverName: nameOf(row.approver),
  }));
}

export async function named<Row extends Signed>(db: Database, row: Row): Promise<Named<Row>> {
  return required((await allNamed(db, [row]))[0], "row");
}

interface Standing {
  version: number;
  publishedAt: Date;
  drafts: Named<Omit<Draft, "files">>[];
  selfApproval: boolean;
  desks: { name: string; kind: string; template: string; filers: string[]; policyVersion: string | null }[];
}

export async function standing(db: Database): Promise<Standing> {
  const { number: version, publishedAt } = await publishedVersion(db);
  const { files: _, ...columns } = getTableColumns(policyDrafts);
  const open = await db
    .select(columns)
    .from(policyDrafts)
    .where(inArray(columns.state, OPEN_STATES))
    .orderBy(desc(columns.id));
  const desks = (await listDesks(db)).map((desk) => ({
    name: desk.name,
    kind: desk.kind,
    template: desk.config.template,
    filers: filersOf(desk),
    policyVersion: desk.summary?.policyVersion ?? null,
  }));
  return { version, publishedAt, desks, drafts: await allNamed(db, open), selfApproval: await maySelfApprove(db) };
}

export async function countInReview(db: Database): Promise<number> {
  return db.$count(policyDrafts, eq(policyDrafts.state, "in-review"));
}

export async function versionsBefore(
  db: Database,
  cursor?: number,
): Promise<{ versions: Named<Omit<Version, "files">>[]; next?: number }> {
  const { files: _, ...columns } = getTableColumns(policyVersions);
  const rows = await db
    .select(columns)
    .from(policyVersions)
    .where(cursor === undefined ? undefined : lt(columns.number, cursor))
    .orderBy(desc(columns.number))
    .limit(PAGE_SIZE);
  const last = rows.at(-1)?.number ?? 1;
  return { versions: await allNamed(db, rows), next: last > 1 ? last : undefined };
}

interface Filers {
  agents: Filer[];
  /** By `scope owner key`. Null if withheld, since lessons tell what the desk has traded. */
  learned: Record<string, number> | null;
}

/** The agents whose orders a desk's rules judge, and what they have learned. */
export async function filersOn(db: Database, name: string, clearance: Classification): Promise<Filers> {
  const desk = await deskNamed(db, name);
  const { source: id, space } = eventShapes;
  const heard = await db.selectDistinct({ id, space }).from(eventShapes).where(eq(eventShapes.desk, desk.id));
  return {
    agents: filersOf(desk).map(
      (filer) => heard.find((agent) => agent.id === filer) ?? { ...PORTFOLIO_AGENT, id: filer },
    ),
    learned: seesAccounts(clearance) ? (desk.summary?.memory.learned ?? {}) : null,
  };
}
