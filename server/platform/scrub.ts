const MAX_LENGTH = 4_000;
const SECRET_SETTING = /KEY|SECRET|TOKEN|PASSWORD/;
/** Shorter values, such as `true`, are words too. */
const MIN_SECRET_LENGTH = 8;

const PATTERNS: [RegExp, string][] = [
  // Drizzle puts a failed query's values in its message, and Postgres quotes a value that it refuses.
  [/\nparams:.*/s, ""],
  [/(invalid input [^:\n]{1,80}): ".*"/s, "$1"],
  // A webhook's path is a secret, and so may be any address's user or query.
  [/\b(https?|wss?|postgres(?:ql)?|smtps?):\/\/(?:[^\s/]*@)?([^\s/?#"']*)[^\s"']*/gi, "$1://$2"],
  [/\b(Bearer|Basic) [\w.~+/=-]{8,}/g, "$1 [hidden]"],
  [/(password|secret|token|key)=[^\s&]+/gi, "$1=[hidden]"],
  [/[\p{L}\d._%+-]{1,64}@[\p{L}\d-]+(\.[\p{L}\d-]+)*\.\p{L}{2,}/gu, "[email]"],
];

/** Text that may go in a log: without the secrets in `env`, email addresses, a query's values or an address's path. */
export function scrub(text: string, env: Record<string, string | undefined> = process.env): string {
  const secrets = Object.entries(env).flatMap(([name, value = ""]) =>
    SECRET_SETTING.test(name) && value.length >= MIN_SECRET_LENGTH ? [value] : [],
  );
  const hidden = secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text).slice(0, MAX_LENGTH);
  return PATTERNS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), hidden);
}
