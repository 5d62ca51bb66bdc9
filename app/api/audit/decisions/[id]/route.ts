import { downloadJson } from "@/server/api/audit/download";
import { route } from "@/server/api/route";
import { exportDecision } from "@/server/observability/exports/export-decision";

export const GET = route("audit.export", async (_, { db, person, params }) => {
  const file = await exportDecision(db, String(params.id), person);
  return downloadJson(`decision-${file.decision}`, file);
});
