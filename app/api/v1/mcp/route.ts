import { route } from "@/server/api/route";
import { answerMcp } from "@/server/api/v1/mcp";
import { MAX_AGENT_BODY_BYTES } from "@/server/api/v1/operation";

export const POST = route("token", answerMcp, { maxBodyBytes: MAX_AGENT_BODY_BYTES });
// MCP clients ask for a stream of the server's own messages, and take 405 to mean that there is none.
export const GET = route("token", () => new Response(null, { status: 405, headers: { allow: "POST" } }));
