import { and, desc, eq, lt, ne } from "drizzle-orm";
import type { Database } from "@/db/client";
import { levelChanges, violations } from "@/db/schema/autonomy";
import { namesOf, type Person } from "@/server/auth/people";
import { type ReliabilityBin, reliability, type Skill, skillByRegime } from "@/server/governance/trust/record-figures";
import { type Classification, clears } from "@/server/mesh/classification";
import { formatId } from "@/server/mesh/ids";
import { unseal } from "@/server/observability/keys/seal";
import { pointsOf } from "@/server/orchestrator/views/outline";
import { exchangeTime } from "@/server/trading/market/calendar";
import { deskToRate, entryOf, type RosterEntry } from "./roster";
import { scoresOf } from "./scores";

const VIOLATIONS_A_PAGE = 10;

/** `by` holds names, and `note` is what the first of them wrote. */
export type Transition = Omit<typeof levelChanges.$inferSelect, "desk" | "agent"> & { date: string; from: number };

export interface Profile {
  agent: RosterEntry;
  /** Whether the desk runs, and so can take in a change of level. */
  isRunning: boolean;
  trust: { times: number[]; values: number[] };
  /** Newest first. */
  transitions: Transition[];
  /** These two cover its present version only. */
  reliability: ReliabilityBin[];
  skill: Skill[];
}

export interface AgentKey {
  desk: string;
  agent: string;
}

async function transitionsOf(db: Database, desk: number, agent: string): Promise<Transition[]> {
  const rows = await db
    .select()
    .from(levelChanges)
    .where(and(eq(levelChanges.desk, desk), eq(levelChanges.agent, agent)))
    .orderBy(desc(levelChanges.seq));
  const names = await namesOf(
    db,
    rows.flatMap(({ by }) => by),
  );
  return rows.map(({ by, note, ...row }, index) => ({
    ...row,
    from: rows[index + 1]?.level ?? 0,
    date: exchangeTime(row.time).date,
    by: by.map((id) => names[id] ?? id),
    note: note && by[0] ? unseal(by[0], note) : null,
  }));
}

export async function profile(db: Database, person: Person, key: AgentKey): Promise<Profile> {
  const desk = await deskToRate(db, person, key.desk);
  const agent = entryOf(desk, key.agent);
  const [transitions, { trust, record }] = await Promise.all([
    transitionsOf(db, desk.id, agent.id),
    scoresOf(db, desk, agent.id),
  ]);
  const points = pointsOf(trust);
  return {
    agent,
    transitions,
    isRunning: desk.kind === "paper" && !desk.archivedAt,
    trust: { times: points.map(([time]) => time), values: points.map(([, value]) => value) },
    reliability: reliability(record),
    skill: skillByRegime(record),
  };
}

export interface Violation extends Pick<typeof violations.$inferSelect, "seq" | "time" | "kind"> {
  /** Null where it is above this person's clearance. */
  detail: { reason: string; subject: string | null; decision: string | null } | null;
}

export interface ViolationPage {
  violations: Violation[];
  /** Where the next page starts. */
  next: number | null;
}

/** Newest first. The KPIs count them all, so a confidential one is listed without its detail. A restricted one is withheld. */
export async function violationsOf(
  db: Database,
  person: Person,
  { cursor, ...key }: AgentKey & { cursor?: number },
): Promise<ViolationPage> {
  const desk = await deskToRate(db, person, key.desk);
  const isCleared = (level: string): boolean => clears(person.clearance, level as Classification);
  const rows = await db
    .select()
    .from(violations)
    .where(
      and(
        eq(violations.desk, desk.id),
        eq(violations.agent, key.agent),
        isCleared("restricted") ? undefined : ne(violations.classification, "restricted"),
        cursor === undefined ? undefined : lt(violations.seq, cursor),
      ),
    )
    .orderBy(desc(violations.seq))
    .limit(VIOLATIONS_A_PAGE + 1);
  const page = rows.slice(0, VIOLATIONS_A_PAGE);
  return {
    violations: page.map(({ seq, time, kind, reason, subject, decision, classification }) => ({
      seq,
      time,
      kind,
      detail: isCleared(classification)
        ? { reason, subject, decision: decision === null ? null : formatId(desk.name, decision) }
        : null,
    })),
    next: rows.length > page.length ? (page.at(-1)?.seq ?? null) : null,
  };
}
