/** What the guard tells the app about a request. It overwrites whatever a client sent under these names. */
export const GUARD_HEADERS = {
  client: "x-countersign-client",
  nonce: "x-countersign-nonce",
  path: "x-countersign-path",
};

export function signInPath(returnTo: string): string {
  return returnTo === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: returnTo })}`;
}

/** Where to go after signing in. Anything that a browser could read as another site becomes the overview. */
export function returnPath(next: unknown): string {
  return typeof next === "string" && /^(?![^?]*\/\/)\/[^\s\\\p{Cc}]*$/u.test(next) ? next : "/";
}
