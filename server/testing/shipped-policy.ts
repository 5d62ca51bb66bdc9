import { inOrder } from "@/server/governance/policy/bundle";
import { shippedFiles } from "@/server/governance/policy/files";
import { policySets } from "@/server/orchestrator/policy-set";

/** What a desk of this kind starts with on a new install. */
export function policySetFor(template: string, added?: { name: string; source: string }) {
  return policySets("v1", [...inOrder(shippedFiles()), ...(added ? [added] : [])])({ name: template, template });
}
