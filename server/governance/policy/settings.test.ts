import { expect, test } from "vitest";
import { Viewed } from "@/server/agents/council/events";
import { Resolved } from "@/server/consensus/events";
import { ruleCitedIn } from "@/server/governance/gates/citation";
import { GateChecked } from "@/server/governance/gates/events";
import { councilPolicy, defaultPolicy, testDesk } from "@/server/testing/desk";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { DecisionClosed } from "@/server/transactions/decisions";
import { cascadesFor } from "./cascade";
import { shippedFiles } from "./files";
import { parsePolicy } from "./parse";
import { SETTINGS, settersOf } from "./settings";

test.each([
  ["entry-stanse: 0.7", 'p:1:13: Unknown setting "entry-stanse": did you mean "entry-stance"?'],
  ["min-confidence: 30", "p:1:29: Write a number from 0 to 1"],
  ["buy.quorum: 4", "whole number from 1 to 3"],
  ["buy.weighting: loudest", "weighted, head-count"],
  ["buy.required: [bul]", 'did you mean "bull"?'],
  ["dissent-spread: 0.2 }\nscope: { agent: one", "holds for a whole desk"],
])("the setting %s is refused", (setting, message) => {
  expect(() => parsePolicy(`settings: { ${setting} }`, "p")).toThrow(message);
});

test("garbage under the size limit is refused by its number of parts", () => {
  expect(() => parsePolicy(`lists:\n a: [${"$,".repeat(120_000)}]`, "p")).toThrow("limit of 100000 words and marks");
});

test("the shipped files give every setting, as the code would without them", () => {
  const shipped = shippedFiles().map(({ name, source }) => parsePolicy(source, name));
  const differing = SETTINGS.filter(
    ({ key, initial }) => String(settersOf(shipped, key)[0]?.settings[key]) !== String(initial),
  );
  expect(differing.map(({ key }) => key)).toEqual(["position-cap"]);
});

test("the wider scope wins a setting, and people beat playbooks, which beat skills", () => {
  const scopes = { agent: "{ agent: one }", wide: "{}", desk: "{ desk: a }", other: "{ agent: two }" };
  const policies = Object.entries(scopes).map(([name, scope]) =>
    parsePolicy(`scope: ${scope}\nsettings: { size:Oil and Gas: 0.5 }`, name),
  );
  const learned = { "agent one size:Oil and Gas": 0.1, "workspace portfolio size:Oil and Gas": -0.1 };
  const { claims } = cascadesFor(policies, { id: "one", space: "portfolio" }, learned).at(-1);
  expect(claims.map(({ source, value }) => `${source} ${value}`)).toEqual([
    ...["wide.yaml 0.5", "desk.yaml 0.5", "agent.yaml 0.5"],
    ...["learned playbook 0.7", "learned skill 0.9", "built in 0.8"],
  ]);
});

test("the gate reads its threshold and budget from the policy, and records them", async () => {
  const t = await testDesk({ policy: defaultPolicy("settings: { min-confidence: 0.9, intents-a-day: 2 }") });
  const reviews = [];
  for (const confidence of [0.89, 0.9, 0.9])
    reviews.push((await t.payloads(GateChecked, await t.file("buy", 1, "AAA", { confidence })))[0]);
  expect(reviews.map(({ checks }) => checks.find(({ verdict }) => verdict === "deny")?.id)).toEqual([
    "confidence",
    undefined,
    "budget",
  ]);
  expect(reviews[0].filing).toMatchObject({ minConfidence: 0.9, budget: 2 });
});

test("a desk with no policy loaded trades nothing", async () => {
  const t = await testDesk({ policy: { version: "none", files: [] } });
  expect(await t.ending(await t.file("buy", 1))).toMatchObject({
    result: "denied",
    reason: expect.stringContaining("No policy"),
  });
});

test("the council votes and dissents as the policy says, and names the rule that leaves it no room", async () => {
  const settings =
    "scope: {}\nsettings: { dissent-spread: 0, buy.quorum: 2, buy.required: [bear], buy.tie-band: 0.2, authority.bull: 0.25 }";
  const cap = 'rules: [{ id: few, effect: deny, when: order.side == "buy" && portfolio.namesAfter > 1 }]';
  const policy = { ...councilPolicy(`${settings}\n${cap}`), version: "v7" };
  const data = simulateMarket({ symbols: 6, start: "2018-01-02", days: 360, seed: 1, edge: 1 });
  const t = await testDesk({
    council: true,
    data,
    policy,
    firstDay: 300,
    config: { standIn: { escalations: "approve", until: null } },
  });
  await t.step(50);

  const views = await t.payloads(Viewed);
  expect(views.some(({ spread }) => spread > 0 && spread < 0.3)).toBe(true);
  expect(views.every(({ spread, dissent, dissentAbove }) => dissent === spread > 0 && dissentAbove === 0)).toBe(true);
  const vote = (await t.payloads(Resolved)).find(({ kind }) => kind === "buy");
  expect(vote.rule).toEqual({ quorum: 2, required: ["bear"], weighting: "weighted", tieBand: 0.2 });
  expect(vote.ballots).toContainEqual(expect.objectContaining({ voter: "bull", authority: 0.25 }));
  const { reason } = (await t.payloads(DecisionClosed)).find(({ result }) => result === "no-room");
  expect([reason, ruleCitedIn(reason)]).toEqual(["The rule few applies. (rule few, policy v7)", "few"]);
});
