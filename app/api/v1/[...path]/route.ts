import { route } from "@/server/api/route";
import { MAX_AGENT_BODY_BYTES } from "@/server/api/v1/operation";
import { answerRest } from "@/server/api/v1/rest";

// Each operation names its own scope.
export const GET = route("token", answerRest, { maxBodyBytes: MAX_AGENT_BODY_BYTES });
export const POST = GET;
