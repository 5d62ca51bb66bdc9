import { expect } from "vitest";
import { verifyDecision } from "@/server/observability/replay/verify";
import { required } from "@/server/platform/errors";
import { defaultPolicy, type TestDesk } from "./desk";

let sent = 0;

/** Sends a signal from outside, and returns its decision. */
export async function signal(t: TestDesk, given = {}): Promise<number> {
  const result = await t.send({ do: "run", by: "ext-test", signal: { key: `key ${++sent}`, symbol: "AAA", ...given } });
  if (!result.ok) throw new Error(result.message);
  return result.first;
}

/** A decision's events with their ancestors. */
export async function historyOf(t: TestDesk, decision: number) {
  const all = await t.events();
  const kept = new Set(all.filter((event) => event.decision === decision));
  for (const { causedBy } of kept) for (const seq of causedBy) kept.add(required(all[seq - 1], "parent"));
  return [...kept];
}

/** The steps that Verify works out again, all of which must match. */
export async function verifiedSteps(t: TestDesk, decision: number, policy = defaultPolicy()) {
  const verification = verifyDecision(await historyOf(t, decision), () => policy);
  expect(verification).toMatchObject({ match: true });
  return verification.steps.map(({ step }) => step);
}
