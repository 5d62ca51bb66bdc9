import { TRPCError } from "@trpc/server";
import { sharedDatabase } from "@/db/shared";
import type { Person } from "@/server/auth/people";
import type { Access } from "@/server/auth/roles";
import type { Bearer } from "@/server/orchestrator/outside/tokens";
import { admit, type Context, createContext } from "./context";
import { MAX_BODY_BYTES } from "./limits";
import { admitToken } from "./v1/admit-token";
import { failureOf } from "./v1/refusal";

/** Only a route can be opened to an agent's token. */
export type RouteAccess = Access | "token";

type Params = Record<string, string | string[] | undefined>;

type RouteContext<A extends RouteAccess> = { params: Params } & (A extends "token"
  ? Pick<Context, "db"> & { bearer: Bearer }
  : Context & { person: A extends "public" ? Person | null : Person });

type RouteHandler = (request: Request, segment: { params: Promise<Params> }) => Promise<Response>;

interface RouteOptions {
  maxBodyBytes?: number;
  /** For a route that must answer while the database, and with it every session, is away. */
  ignoresSession?: boolean;
}

/** Declares a route handler and who may call it. Failures are answered as `{ error }`, with the same words as in tRPC. */
export function route<A extends RouteAccess>(
  access: A,
  handle: (request: Request, ctx: RouteContext<A>) => Response | Promise<Response>,
  { maxBodyBytes = MAX_BODY_BYTES, ignoresSession }: RouteOptions = {},
): RouteHandler {
  return async (request, segment) => {
    try {
      const headers = ignoresSession ? new Headers() : request.headers;
      const ctx = { ...(await admitted(access, headers)), params: (await segment.params) ?? {} };
      return await handle(limitBody(request, maxBodyBytes), ctx as RouteContext<A>);
    } catch (thrown) {
      const { status, headers, ...body } = failureOf(thrown);
      return Response.json(body, { status, headers });
    }
  };
}

async function admitted(access: RouteAccess, headers: Headers): Promise<object> {
  if (access === "token") {
    const db = await sharedDatabase();
    return { db, bearer: await admitToken(db, headers) };
  }
  const ctx = await createContext(headers);
  if (access !== "public") admit(ctx.person, access);
  return ctx;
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
