import { download } from "@/server/api/audit/download";
import { route } from "@/server/api/route";
import { trajectoryText } from "@/server/orchestrator/arena/trajectory";
import { deskNamed } from "@/server/orchestrator/registry";

export const GET = route("read", async (_, { db, person, params }) => {
  const desk = await deskNamed(db, String(params.desk));
  return download(`${desk.name}-trajectory`, "json", await trajectoryText(db, desk, person.clearance));
});
