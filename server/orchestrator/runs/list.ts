import { and, desc, eq, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { desks } from "@/db/schema/desks";
import { runs } from "@/db/schema/runs";
import { GUARDRAIL_OUTCOMES } from "@/server/agents/models/guardrail";
import { REASONING_FIELDS } from "@/server/agents/traders/terms";
import type { Classification } from "@/server/mesh/classification";
import { parseId } from "@/server/mesh/ids";
import { CountersignError } from "@/server/platform/errors";
import { PAGE_SIZE } from "@/server/platform/paging";
import { DESK_KINDS, RUN_RESULTS } from "./filters";
import { GUARDRAIL, LISTED, listingOf, OF_ITS_DECISION, RESULT, type RunListing, visibleTo } from "./rows";

const words = z
  .string()
  .max(200, "A filter holds at most 200 characters.")
  .transform((text) => text.replaceAll("\0", "").trim())
  .nullish();

export const runFiltersSchema = z.object({
  kind: z.enum(DESK_KINDS).nullish(),
  desk: words,
  result: z.enum(RUN_RESULTS).nullish(),
  guardrail: z.enum(GUARDRAIL_OUTCOMES).nullish(),
  text: words,
  /** Left out, the text may be in any of the four. */
  field: z.enum(REASONING_FIELDS).nullish(),
  /** Only runs that are listed after the one with this id. */
  before: words,
});

const OF_ITS_DESK = eq(desks.id, runs.desk);
const PLACE = sql`${runs.time}, ${runs.desk}, ${runs.seq}`;

function olderThan(id: string): SQL {
  const run = parseId(id);
  if (!run) throw new CountersignError("invalid", `${id} is not the id of a run.`);
  const isIt = and(OF_ITS_DESK, eq(desks.name, run.desk), eq(runs.seq, run.seq));
  return sql`(${PLACE}) < (select ${PLACE} from ${runs}, ${desks} where ${isIt})`;
}

/** Newest first, by the desks' clocks. */
export async function listRuns(
  db: Database,
  clearance: Classification,
  { kind, desk, result, guardrail, text, field, before }: z.infer<typeof runFiltersSchema>,
): Promise<{ rows: RunListing[]; next: string | null }> {
  const fields = field ? [field] : REASONING_FIELDS;
  const matching = and(
    desk ? eq(desks.name, desk) : kind ? eq(desks.kind, kind) : undefined,
    result ? eq(RESULT, result) : undefined,
    guardrail ? eq(GUARDRAIL, guardrail) : undefined,
    text ? or(...fields.map((name) => sql`strpos(lower(${runs[name]}), lower(${text})) > 0`)) : undefined,
    before ? olderThan(before) : undefined,
    visibleTo(clearance),
  );
  // Looked up run by run. Given a plain join, the planner may read every decision of every desk.
  const itsDecision = db.select().from(decisions).where(OF_ITS_DECISION).limit(1).as("decisions");
  const found = await db
    .select({ ...LISTED, name: desks.name })
    .from(runs)
    .crossJoinLateral(itsDecision)
    .innerJoin(desks, OF_ITS_DESK)
    .where(matching)
    .orderBy(desc(runs.time), desc(runs.desk), desc(runs.seq))
    .limit(PAGE_SIZE + 1);
  const rows = found.slice(0, PAGE_SIZE).map(({ name, ...row }) => listingOf(row, name));
  return { rows, next: found.length > PAGE_SIZE ? (rows.at(-1)?.id ?? null) : null };
}
