import { afterEach, expect, test, vi } from "vitest";
import { Analysed, Viewed } from "@/server/agents/council/events";
import { council } from "@/server/orchestrator/desks/council";
import { TEMPLATE_NAMES, TEMPLATES } from "@/server/orchestrator/desks/templates";
import { toyAgent } from "@/server/testing/runtime";
import { BarClosed } from "@/server/trading/market/events";
import { on } from "@/server/workspace/agent";
import { pipelineOf } from "./pipeline";
import { SAMPLE_COUNCIL } from "./sandbox/sample";

afterEach(() => vi.restoreAllMocks());

test("a newly registered agent is on the map, with the routes that the contracts allow it", () => {
  const subscriptions = [on(BarClosed, () => undefined), on(Viewed, () => undefined)];
  const newcomer = toyAgent("insider-filings", { space: "research", publishes: [Analysed], subscriptions });
  const { build } = council;
  vi.spyOn(council, "build").mockImplementation((...parts) => {
    const built = build(...parts);
    return { ...built, agents: [...built.agents, newcomer] };
  });

  const { components, routes } = pipelineOf(SAMPLE_COUNCIL);
  expect(components.find(({ id }) => id === newcomer.id)).toMatchObject({
    space: "research",
    inputs: ["market.bar", "intelligence.view"],
    outputs: ["research.analysed"],
    isMachinery: false,
  });
  expect(routes.filter(({ from, to }) => [from, to].includes(newcomer.id))).toEqual([
    { from: "feed", to: newcomer.id, types: ["market.bar"] },
    { from: newcomer.id, to: "research", types: ["research.analysed"] },
  ]);
});

test.each(TEMPLATE_NAMES)(
  "the %s desk has a map without its data, on which only the saga leads to the broker",
  (template) => {
    const { components, routes } = pipelineOf({ ...SAMPLE_COUNCIL, template });
    const { filer } = TEMPLATES[template];
    const machinery = components.filter(({ isMachinery }) => isMachinery).map(({ id }) => id);
    expect(machinery).toContain("warden");
    expect(machinery).not.toContain(filer);
    expect(routes).toContainEqual({ from: filer, to: "gate", types: ["outcome.intent"] });
    expect(routes.filter(({ types }) => types.includes("order.stored"))).toMatchObject([
      { from: "saga", to: "broker" },
    ]);
  },
);
