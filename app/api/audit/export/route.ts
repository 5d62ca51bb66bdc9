import { z } from "zod";
import { download } from "@/server/api/audit/download";
import { aPeriod, parseInput, readerOf } from "@/server/api/audit/reader";
import { route } from "@/server/api/route";
import { exportAudit } from "@/server/observability/exports/audit-export";
import { exportPeriod } from "@/server/observability/exports/period-export";
import { zipOf } from "@/server/platform/zip";

const query = aPeriod.extend({ format: z.enum(["csv", "json", "zip"]) });

export const GET = route("audit.export", async (request, { db, person }) => {
  const { format, ...period } = parseInput(query, Object.fromEntries(new URL(request.url).searchParams));
  const name = `audit-${period.log}`;
  if (format === "zip") return download(name, format, zipOf((await exportAudit(db, period.log, person.id)).files));
  const text = await exportPeriod(db, { ...period, format }, readerOf(db, person));
  return download([name, period.from ?? [], period.to ?? []].flat().join("-"), format, text);
});
