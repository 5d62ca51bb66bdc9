import { TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import type { Person } from "@/server/auth/people";
import type { Access } from "@/server/auth/roles";
import { admit, type Context, createContext } from "./context";
import { publicError } from "./errors";
import { MAX_BODY_BYTES } from "./limits";

type RouteContext<A extends Access> = Context & {
  person: A extends "public" ? Person | null : Person;
  params: Record<string, string | string[] | undefined>;
};

type RouteHandler = (
  request: Request,
  segment: { params: Promise<RouteContext<Access>["params"]> },
) => Promise<Response>;

/** Declares a route handler and who may call it. Failures are answered as `{ error }`, with the same words as in tRPC. */
export function route<A extends Access>(
  access: A,
  handle: (request: Request, ctx: RouteContext<A>) => Response | Promise<Response>,
  { maxBodyBytes = MAX_BODY_BYTES }: { maxBodyBytes?: number } = {},
): RouteHandler {
  return async (request, segment) => {
    try {
      const ctx = { ...(await createContext(request.headers)), params: (await segment.params) ?? {} };
      if (access !== "public") admit(ctx.person, access);
      return await handle(limitBody(request, maxBodyBytes), ctx as RouteContext<A>);
    } catch (thrown) {
      const error = publicError(thrown);
      return Response.json({ error: error.message }, { status: getHTTPStatusCodeFromError(error) });
    }
  };
}

function limitBody(request: Request, maxBytes: number): Request {
  if (!request.body) return request;
  function check(bytes: number): void {
    if (bytes <= maxBytes) return;
    throw new TRPCError({ code: "PAYLOAD_TOO_LARGE", message: `A request may carry at most ${maxBytes / 1024} KiB.` });
  }
  check(Number(request.headers.get("content-length")));
  // A chunked body declares no length.
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      check(received);
      output.enqueue(chunk);
    },
  });
  const { url, method, headers, signal, body } = request;
  return new Request(url, { method, headers, signal, body: body.pipeThrough(counter), duplex: "half" } as RequestInit);
}
