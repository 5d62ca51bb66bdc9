import { and, desc, eq, lte } from "drizzle-orm";
import type { Database } from "@/db/client";
import { policyLoads } from "@/db/schema/policy-loads";
import { GateChecked } from "@/server/governance/gates/events";
import { PolicyLoaded, type PolicySet } from "@/server/governance/gates/policy-in-force";
import type { DeskEvent } from "@/server/mesh/event";
import { type DeskKey, EventStore } from "@/server/mesh/event-store";
import type { PolicyLookup } from "./recheck";

/** The event in the desk's own log that holds this version's rules. */
async function policyLoadAt(db: Database, desk: DeskKey, version: string): Promise<DeskEvent<PolicySet> | undefined> {
  const loads = await db
    .select({ seq: policyLoads.seq })
    .from(policyLoads)
    .where(and(eq(policyLoads.desk, desk.id), eq(policyLoads.version, version)))
    .orderBy(policyLoads.seq)
    .limit(1);
  const [record] = await new EventStore(db, desk).bySeq(loads.map(({ seq }) => seq));
  return record && PolicyLoaded.is(record.event) ? record.event : undefined;
}

export async function policySetAt(db: Database, desk: DeskKey, version: string): Promise<PolicySet | undefined> {
  return (await policyLoadAt(db, desk, version))?.payload;
}

/** The load of every version that these events were checked against. */
export async function policyLoadsFor(
  db: Database,
  desk: DeskKey,
  events: readonly DeskEvent[],
): Promise<DeskEvent<PolicySet>[]> {
  const versions = new Set(events.filter(GateChecked.is).map(({ payload }) => payload.policyVersion));
  const loads = await Promise.all([...versions].map((version) => policyLoadAt(db, desk, version)));
  return loads.filter((load) => load !== undefined);
}

export function lookupIn(loads: readonly DeskEvent<PolicySet>[]): PolicyLookup {
  return (version) => loads.find(({ payload }) => payload.version === version)?.payload;
}

const MAX_VERSIONS = 100;

/** The versions that the desk has run under, newest first, each with the desk's time when it was last loaded. */
export async function policyVersions(db: Database, desk: DeskKey): Promise<{ version: string; time: number }[]> {
  const loads = await db
    .select({ version: policyLoads.version, time: policyLoads.time })
    .from(policyLoads)
    .where(eq(policyLoads.desk, desk.id))
    .orderBy(desc(policyLoads.seq))
    .limit(MAX_VERSIONS);
  return loads.filter(({ version }, index) => loads.findIndex((load) => load.version === version) === index);
}

/** The last load at or before this place in the log. */
export async function policyInForceAt(
  db: Database,
  desk: DeskKey,
  seq: number,
): Promise<{ seq: number; version: string } | undefined> {
  const [load] = await db
    .select({ seq: policyLoads.seq, version: policyLoads.version })
    .from(policyLoads)
    .where(and(eq(policyLoads.desk, desk.id), lte(policyLoads.seq, seq)))
    .orderBy(desc(policyLoads.seq))
    .limit(1);
  return load;
}
