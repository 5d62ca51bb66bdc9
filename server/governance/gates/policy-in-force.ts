import { z } from "zod";
import { PORTFOLIO_AGENT } from "@/server/agents/council/playbook";
import { parsePolicy } from "@/server/governance/policy/parse";
import type { Policy } from "@/server/governance/policy/policy";
import { LEVELS } from "@/server/governance/policy/scope";
import { settersOf, settingsGiven } from "@/server/governance/policy/settings";
import { type Draft, defineEvent, type PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { memoizeWeakly } from "@/server/platform/memoize";
import { GlobalsSet } from "@/server/transactions/memory";

export const policySetSchema = z.object({
  version: z.string(),
  files: z.array(z.object({ name: z.string(), scope: z.enum(LEVELS), source: z.string() })),
});

/** The rules' whole text is in the desk's log, so that every verdict can be explained from the log alone. */
export const PolicyLoaded = defineEvent({
  name: "policy.loaded",
  kind: "decision",
  domain: "policy",
  audit: "policy",
  schema: policySetSchema,
});

export type PolicySet = PayloadOf<typeof PolicyLoaded>;

export const policyInForce = defineProjection<PolicySet>(
  "policy",
  () => ({ version: "none", files: [] }),
  (on) => [
    on(PolicyLoaded, (state, { payload }) => {
      Object.assign(state, payload);
    }),
  ],
);

/** Parsing takes milliseconds, and many desks, restarts and replays read the same few files. */
const bySource = new Map<string, Policy>();
const MAX_REMEMBERED = 64;

function parseOnce({ name, source }: PolicySet["files"][number]): Policy {
  const key = `${name}\n${source}`;
  const policy = bySource.get(key) ?? parsePolicy(source, name);
  if (bySource.size >= MAX_REMEMBERED) bySource.clear();
  bySource.set(key, policy);
  return policy;
}

const parseFiles = memoizeWeakly((files: PolicySet["files"]) => files.map(parseOnce));

export function parsePolicySet({ files }: PolicySet): Policy[] {
  return parseFiles(files);
}

export function policiesInForce(state: StateReader): Policy[] {
  return parsePolicySet(state.read(policyInForce));
}

/** Agents recall numbers from memory, where those that people set override what the playbook's owner has learned. */
export function loadPolicyDrafts(set: PolicySet): Draft[] {
  const policies = parsePolicySet(set);
  const values: Record<string, number> = {};
  for (const key of settingsGiven(policies)) {
    const value = settersOf(policies, key, PORTFOLIO_AGENT)[0]?.settings[key];
    if (typeof value === "number") values[key] = value;
  }
  return [PolicyLoaded.draft(set), GlobalsSet.draft({ values }, { follows: true })];
}
