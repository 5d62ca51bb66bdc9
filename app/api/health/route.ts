import { route } from "@/server/api/route";
import { currentTrouble } from "@/server/orchestrator/operations/trouble";

export const GET = route(
  "public",
  async (_request, { db }) => {
    const trouble = await currentTrouble(db);
    // A console with no worker still shows the record and takes a halt, so a balancer should keep it.
    const ok = !trouble || trouble.kind === "no-worker";
    const body = { ok, trouble: trouble?.kind, error: trouble?.message };
    return Response.json(body, { status: ok ? 200 : 503, headers: { "cache-control": "no-store" } });
  },
  { ignoresSession: true },
);
