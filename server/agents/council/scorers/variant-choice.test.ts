import { expect, test } from "vitest";
import { Scored } from "@/server/agents/council/events";
import { openRequests } from "@/server/governance/approvals/requests";
import { verifyDecision } from "@/server/observability/replay/verify";
import { simulatedCouncil, stepUntil } from "@/server/testing/autonomy/desks";
import { councilPolicy } from "@/server/testing/desk";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { approvedVariants, VariantChosen, VariantProposed, variantOf } from "./variant-book";

test("a scorer chooses variants from L1, proposes them at L3, and stops when demoted", {
  timeout: 60_000,
}, async () => {
  // Only earnings predict here, so a variant that weighs them more really is better.
  const data = simulateMarket({ symbols: 6, start: "2015-01-01", days: 400, seed: 1, edge: 2, signals: ["earnings"] });
  const t = await simulatedCouncil({ seed: 1, days: 1 }, { data });
  const { state } = t.desk;
  const setLevel = (level: number) => t.send({ do: "set-level", agent: "bull", level, granted: true, reason: "" });
  const asksForVariant = () => openRequests(state).find(({ title }) => title.includes("variant"));

  await setLevel(1);
  await stepUntil(t, () => variantOf("bull", state));
  await t.step(20);
  const scores = (await t.events()).filter(Scored.is);
  expect(scores.findLast(({ source }) => source === "bull")?.payload).toMatchObject({
    variant: { id: "company-first" },
  });
  expect(verifyDecision(await t.events(scores.at(-1)?.decision ?? 0), () => councilPolicy()).match).toBe(true);
  expect([variantOf("bear", state), await t.payloads(VariantProposed)]).toEqual([undefined, []]);

  await setLevel(3);
  await stepUntil(t, asksForVariant);
  const [proposed] = await t.payloads(VariantProposed);
  expect(approvedVariants("bull", state)).not.toContainEqual(proposed?.variant);
  const { seq: request = 0, hash: shown = "" } = asksForVariant()?.ref ?? {};
  await t.send({ do: "answer", request, shown, by: "operator", choice: "approve", selfApproved: true });
  expect(approvedVariants("bull", state)).toContainEqual(proposed?.variant);

  await setLevel(0);
  await t.step();
  expect([variantOf("bull", state), (await t.payloads(VariantChosen)).at(-1)?.variant]).toEqual([undefined, null]);
});
