import { NextRequest } from "next/server";
import NextAuth, { CredentialsSignin, type NextAuthConfig, type Profile } from "next-auth";
import type { Provider } from "next-auth/providers";
import Credentials from "next-auth/providers/credentials";
import type { Database } from "@/db/client";
import { isCountersignError, required } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { settings } from "@/server/platform/settings";
import { clientOf } from "./caller";
import { originOf } from "./origin";
import { signInPath } from "./paths";
import { findByEmail } from "./people";
import { endSession, personOfSession, SESSION_SECONDS, sessionSecret } from "./sessions";
import { signInWithPassword, signInWithVerifiedEmail } from "./sign-in";

class TooManyAttempts extends CredentialsSignin {
  override code = "too-many-attempts";
}

function passwordProvider(db: Database): Provider {
  return Credentials({
    credentials: { email: {}, password: {} },
    async authorize({ email, password }, request) {
      if (typeof email !== "string" || typeof password !== "string") return null;
      const id = await signInWithPassword(db, { email, password, client: clientOf(request.headers) }).catch((error) => {
        throw isCountersignError(error) ? new TooManyAttempts() : error;
      });
      return id ? { id } : null;
    },
  });
}

function oidcProviders(): Provider[] {
  const { oidc } = settings();
  return oidc ? [{ id: "oidc", type: "oidc", checks: ["pkce", "state", "nonce"], ...oidc }] : [];
}

function verifiedEmail(profile: Profile | undefined): string {
  return (profile?.email_verified === true && profile.email) || "";
}

/** A token's `sub` is the id of a row in `sessions`, which is what lets the server end one. */
function configure(db: Database): NextAuthConfig {
  return {
    secret: sessionSecret(),
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: signInPath("/"), error: signInPath("/") },
    providers: [passwordProvider(db), ...oidcProviders()],
    callbacks: {
      signIn: async ({ account, profile }) =>
        account?.provider !== "oidc" || Boolean(await findByEmail(db, verifiedEmail(profile))),
      async jwt({ token, user, account, profile }) {
        if (!account) return (await personOfSession(db, token.sub)) && token;
        const sub = account.provider === "oidc" ? await signInWithVerifiedEmail(db, verifiedEmail(profile)) : user.id;
        return sub ? { sub } : null;
      },
      session: async ({ session, token }) => ({
        expires: session.expires,
        user: (await personOfSession(db, token.sub)) ?? undefined,
      }),
    },
    events: {
      async signOut(message) {
        if ("token" in message && message.token?.sub) await endSession(db, message.token.sub);
      },
    },
    logger: {
      error(error) {
        if (!(error instanceof CredentialsSignin))
          log("error", "A sign-in failed", { error: (error.cause as { err?: unknown } | undefined)?.err ?? error });
      },
    },
  };
}

export function handleAuth(db: Database, request: Request): Promise<Response> {
  // Next.js names the address it is bound to, but cookies and redirects belong to the one that the browser used.
  const { pathname, search } = new URL(request.url);
  const url = required(originOf(request.headers.get("host")), "allowed host") + pathname + search;
  return NextAuth(configure(db)).handlers.GET(new NextRequest(url, request));
}
