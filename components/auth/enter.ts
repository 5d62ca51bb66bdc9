import { signIn } from "next-auth/react";

const PROBLEMS: Record<string, string> = {
  credentials: "That email address and password do not match.",
  "too-many-attempts": "Too many wrong passwords. Try again in 15 minutes.",
  AccessDenied: "Your identity provider did not verify an email address that has an account here.",
};

/** Words for the `code`, or else the `error`, that next-auth reports. */
export function signInProblem(code: string): string {
  return Object.hasOwn(PROBLEMS, code) ? `${PROBLEMS[code]}` : "Signing in failed. Try again.";
}

/** Signs in and loads the console afresh, so that no cache or stream of an earlier session is left. */
export async function enter(email: string, password: string, path: string): Promise<void> {
  // next-auth reports a failure in the query of this address, so it must have none of its own.
  const { error, code } = await signIn("credentials", { email, password, redirect: false, redirectTo: "/" });
  if (error) throw new Error(signInProblem(code ?? error));
  location.replace(path);
}
