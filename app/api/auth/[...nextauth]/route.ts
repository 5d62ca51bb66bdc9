import { route } from "@/server/api/route";
import { handleAuth } from "@/server/auth/next-auth";

export const GET = route("public", (request, { db }) => handleAuth(db, request), { maxBodyBytes: 16 * 1024 });
export const POST = GET;
