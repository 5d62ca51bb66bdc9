import { randomBytes } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { originOf } from "./origin";
import { GUARD_HEADERS } from "./paths";

const SECURITY_HEADERS = {
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), microphone=(), geolocation=(), payment=()",
};

function contentSecurityPolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'`,
    // Charts, graphs and popovers are placed with style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Stands before the whole app: refuses foreign hosts and cross-site requests, and sets the security headers. */
export function guarded(app: RequestListener): RequestListener {
  return (request, response) => {
    const nonce = randomBytes(16).toString("base64");
    const policy = { "content-security-policy": contentSecurityPolicy(nonce) };
    response.setHeaders(new Map(Object.entries({ ...SECURITY_HEADERS, ...policy })));

    const origin = originOf(request.headers.host);
    if (!origin) return refuse(response, 421, "Countersign does not answer to this name. Set COUNTERSIGN_URL to it.");
    if (isCrossSite(request, origin)) return refuse(response, 403, "Requests from other sites are refused.");
    if (origin.startsWith("https:")) response.setHeader("strict-transport-security", "max-age=31536000");

    // Next.js takes the nonce for its own scripts from the request's copy of the policy.
    Object.assign(request.headers, policy, {
      [GUARD_HEADERS.nonce]: nonce,
      [GUARD_HEADERS.path]: request.url,
      [GUARD_HEADERS.client]: request.socket.remoteAddress,
    });
    return app(request, response);
  };
}

/** Another site may link here, and nothing more. Scripts send neither header, and have no browser's cookies to ride on. */
function isCrossSite({ method, headers }: IncomingMessage, origin: string): boolean {
  if (method === "GET" && headers["sec-fetch-mode"] === "navigate") return false;
  const site = headers["sec-fetch-site"];
  if (site) return site !== "same-origin" && site !== "none";
  return headers.origin !== undefined && headers.origin !== origin;
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${reason}\n`);
}
