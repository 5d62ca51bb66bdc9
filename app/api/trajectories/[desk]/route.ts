import { Readable } from "node:stream";
import { route } from "@/server/api/route";
import { trajectoryText } from "@/server/orchestrator/arena/trajectory";
import { deskNamed } from "@/server/orchestrator/registry";

export const GET = route("read", async (_, { db, person, params }) => {
  const desk = await deskNamed(db, String(params.desk));
  const text = Readable.from(await trajectoryText(db, desk, person.clearance), { objectMode: false });
  return new Response(Readable.toWeb(text) as ReadableStream, {
    headers: {
      "content-type": "application/json",
      "content-disposition": `attachment; filename="${desk.name}-trajectory.json"`,
    },
  });
});
