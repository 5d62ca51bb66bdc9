import { type PolicySet, parsePolicySet } from "@/server/governance/gates/policy-in-force";
import { type PolicyFile, shippedPolicy } from "@/server/governance/policy/files";
import { canonicalJson, sha256 } from "@/server/platform/hash";
import type { DeskConfig } from "./config";
import { TEMPLATES } from "./desks/compose";

/** The rules that a desk starts with. Throws if any file is invalid, before anything is stored. */
export function policySetFor(template: DeskConfig["template"], added?: PolicyFile): PolicySet {
  const files: PolicySet["files"] = [
    { ...shippedPolicy("default"), scope: "global" },
    { ...shippedPolicy(TEMPLATES[template].policy), scope: "workspace" },
    ...(added ? [{ ...added, scope: "global" as const }] : []),
  ];
  const set = { version: sha256(canonicalJson(files.map(({ source }) => source))).slice(0, 12), files };
  parsePolicySet(set);
  return set;
}
