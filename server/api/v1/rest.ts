import { type Caller, type Operation, perform } from "./operation";
import { OPERATIONS } from "./operations";
import { badFields, Refusal } from "./refusal";

export async function jsonBodyOf(request: Request): Promise<unknown> {
  const text = await request.text();
  try {
    return JSON.parse(text || "{}");
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
}

async function inputOf(request: Request, { method, input }: Operation): Promise<unknown> {
  if (method === "GET") return Object.fromEntries(new URL(request.url).searchParams);
  const body = await jsonBodyOf(request);
  const key = request.headers.get("idempotency-key");
  if (key === null || !("idempotencyKey" in input.shape) || typeof body !== "object") return body;
  const keyed = { idempotencyKey: key, ...body };
  if (keyed.idempotencyKey !== key) throw badFields({ idempotencyKey: "It differs from the Idempotency-Key header" });
  return keyed;
}

export async function answerRest(request: Request, { db, bearer }: Omit<Caller, "signal">): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/^\/api\/v1/, "");
  const here = OPERATIONS.filter((candidate) => candidate.path === path);
  if (here.length === 0) throw new Refusal(404, "There is no such operation. /api/v1/openapi.json lists them.");
  const wanted = here.find(({ method }) => method === request.method);
  const allow = here.map(({ method }) => method).join(", ");
  if (!wanted) throw new Refusal(405, `${path} takes ${allow}.`, { headers: { allow } });
  const output = await perform(wanted, await inputOf(request, wanted), { db, bearer, signal: request.signal });
  return Response.json(output, { headers: { "cache-control": "no-store" } });
}
