import { route } from "@/server/api/route";

export const GET = route("public", async (_request, { db }) => {
  const ok = await db.$client`select 1`.then(
    () => true,
    () => false,
  );
  return Response.json({ ok }, { status: ok ? 200 : 503, headers: { "cache-control": "no-store" } });
});
