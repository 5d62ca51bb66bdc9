/** Names the rule behind a reason, for a decision that ends before any gate has recorded one. */
export function citing(reason: string, rule: string, policyVersion: string): string {
  return `${reason} (rule ${rule}, policy ${policyVersion})`;
}

export function ruleCitedIn(reason: string): string | undefined {
  return /.* \(rule (\S+), policy .+\)$/s.exec(reason)?.[1];
}
