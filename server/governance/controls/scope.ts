/** What a control covers. Whatever is left out is not narrowed. */
export interface Scope {
  mode: "halt" | "reduce-only";
  desk?: string | null;
  agent?: string | null;
  symbol?: string | null;
}

/** Such as "AAPL on council", or "every desk". */
export function describeCover({ desk, agent, symbol }: Omit<Scope, "mode">): string {
  const orders = [symbol, agent && `the agent ${agent}`].filter(Boolean).join(" by ");
  return [orders, desk ?? "every desk"].filter(Boolean).join(" on ");
}

export function describeScope(scope: Scope): string {
  return `${scope.mode === "halt" ? "Halted" : "Reduce-only"}: ${describeCover(scope)}`;
}
