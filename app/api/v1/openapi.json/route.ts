import { route } from "@/server/api/route";
import { openApiDocument } from "@/server/api/v1/openapi";

export const GET = route("public", () => Response.json(openApiDocument()));
