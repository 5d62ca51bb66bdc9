import { and, count, desc, eq, or, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { desks } from "@/db/schema/desks";
import { runs } from "@/db/schema/runs";
import { GUARDRAIL_OUTCOMES } from "@/server/agents/models/guardrail";
import { REASONING_FIELDS } from "@/server/agents/traders/terms";
import type { Classification } from "@/server/mesh/classification";
import { type Page, paged } from "@/server/platform/paging";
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
  page: z.int().default(1),
});

/** Newest first, by the desks' clocks. */
export async function listRuns(
  db: Database,
  clearance: Classification,
  { kind, desk, result, guardrail, text, field, page }: z.infer<typeof runFiltersSchema>,
): Promise<Page<RunListing>> {
  const fields = field ? [field] : REASONING_FIELDS;
  const matching = and(
    desk ? eq(desks.name, desk) : kind ? eq(desks.kind, kind) : undefined,
    result ? eq(RESULT, result) : undefined,
    guardrail ? eq(GUARDRAIL, guardrail) : undefined,
    text ? or(...fields.map((name) => sql`strpos(lower(${runs[name]}), lower(${text})) > 0`)) : undefined,
    visibleTo(clearance),
  );
  const ofItsDesk = eq(desks.id, runs.desk);
  // Looked up run by run. Given a plain join, the planner may read every decision of every desk.
  const itsDecision = db.select().from(decisions).where(OF_ITS_DECISION).limit(1).as("decisions");
  const [all] = await db
    .select({ total: count() })
    .from(runs)
    .crossJoinLateral(itsDecision)
    .innerJoin(desks, ofItsDesk)
    .where(matching);
  return paged(page, all?.total ?? 0, async (offset, size) => {
    const rows = await db
      .select({ ...LISTED, name: desks.name })
      .from(runs)
      .crossJoinLateral(itsDecision)
      .innerJoin(desks, ofItsDesk)
      .where(matching)
      .orderBy(desc(runs.time), runs.desk, desc(runs.seq))
      .offset(offset)
      .limit(size);
    return rows.map(({ name, ...row }) => listingOf(row, name));
  });
}
