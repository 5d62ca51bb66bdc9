import { z } from "zod";
import { parsePolicy } from "@/server/governance/policy/parse";
import type { Policy } from "@/server/governance/policy/policy";
import { type Draft, defineEvent, type PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { GlobalsSet } from "@/server/transactions/memory";

export const policySetSchema = z.object({
  version: z.string(),
  files: z.array(z.object({ name: z.string(), scope: z.enum(["global", "workspace"]), source: z.string() })),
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

const parsed = new WeakMap<PolicySet["files"], Policy[]>();

export function parsePolicySet({ files }: PolicySet): Policy[] {
  const policies = parsed.get(files) ?? files.map(({ source, name }) => parsePolicy(source, name));
  parsed.set(files, policies);
  return policies;
}

export function policiesInForce(state: StateReader): Policy[] {
  return parsePolicySet(state.read(policyInForce));
}

/** For a setting the wider scope overrides the narrower, and within a scope the later file. */
export function loadPolicyDrafts(set: PolicySet): Draft[] {
  const policies = parsePolicySet(set);
  const settingsOf = (scope: string): [string, number][] =>
    policies
      .filter((_, index) => set.files[index]?.scope === scope)
      .flatMap(({ settings }) => Object.entries(settings));
  const values = Object.fromEntries([...settingsOf("workspace"), ...settingsOf("global")]);
  return [PolicyLoaded.draft(set), GlobalsSet.draft({ values }, { follows: true })];
}
