import { Audited, Injected, SignalAssessed, SignalRaised, ToolCalled } from "@/server/agents/swarm/events";
import { formatLabel } from "@/server/platform/figures";
import { count, orderWords, type Wording, wording } from "./wording";

const FINDINGS = {
  refused: { title: "Refusal audited", tone: "warning" },
  "fill-matches": { title: "Fill as intended", tone: "positive" },
  "fill-differs": { title: "Fill not as intended", tone: "negative" },
  ended: { title: "Result audited", minor: true },
} as const;

export const SWARM: Wording[] = [
  wording(Injected, "market", ({ side, by, reason }) => ({
    title: `A signal to ${side}, from ${by}`,
    summary: reason,
  })),
  wording(SignalRaised, "vote", ({ order, reason, revision }) => ({
    title: `${revision > 0 ? "Revised signal" : "Signal"}: ${orderWords(order)}`,
    summary: reason,
  })),
  wording(SignalAssessed, "vote", ({ vetoed, violations }) => ({
    title: vetoed ? "Vetoed" : violations.length > 0 ? count(violations.length, "violation") : "No violations",
    summary: violations.map(({ message }) => message).join(" "),
    tone: vetoed ? "negative" : violations.length > 0 ? "warning" : "neutral",
  })),
  wording(ToolCalled, "vote", ({ tool, result }) => ({
    title: `Called ${tool}`,
    summary: Object.entries(result)
      .map(([name, value]) => `${formatLabel(name)} ${value}`)
      .join(", "),
    minor: true,
  })),
  wording(Audited, "desk", ({ finding, detail }) => ({ ...FINDINGS[finding], summary: detail })),
];
