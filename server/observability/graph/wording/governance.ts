import { SentBack } from "@/server/agents/limits";
import { Quarantined } from "@/server/governance/approvals/quarantine";
import { DeadlinePassed, PersonAnswered, RequestOpened, StandInAnswered } from "@/server/governance/approvals/requests";
import { ControlImposed, ControlLifted } from "@/server/governance/controls/controls";
import { GateChecked } from "@/server/governance/gates/events";
import { ModeSet } from "@/server/governance/gates/mode";
import { PolicyLoaded } from "@/server/governance/gates/policy-in-force";
import { RiskAssessed, Stressed } from "@/server/governance/risk/risk-agent";
import { LevelSet, levelName } from "@/server/governance/trust/autonomy";
import { TrustUpdated } from "@/server/governance/trust/trust";
import { VERDICT_LABELS } from "@/server/observability/graph/labels";
import { formatLabel, formatMoney, formatNumber } from "@/server/platform/figures";
import { termsSchema } from "@/server/trading/orders/terms";
import { ApprovalRequest, Intent, Question, Recommendation, RequestClosed } from "@/server/transactions/outcomes";
import { count, listed, orderWords, percent, price, type Wording, wording } from "./wording";

const GATE_STAGES = { filing: "gate", approval: "approval", send: "execution" } as const;

const ANSWERS: Record<string, string> = { approve: "Approves", reject: "Rejects" };

const REQUEST_TONES = {
  approved: "positive",
  answered: "neutral",
  rejected: "negative",
  expired: "warning",
  voided: "negative",
} as const;

const GATE: Wording[] = [
  wording(Intent, "gate", ({ kind, action, revision }) => {
    const terms = termsSchema.safeParse(action).data;
    if (!terms) return { title: "Files an intent", summary: `Of the kind ${kind}` };
    const filed = revision > 0 ? `Revision ${revision}` : "Intent";
    return { title: orderWords(terms), summary: `${filed}, limit ${price(terms.limitPrice)}` };
  }),
  wording(RiskAssessed, "gate", ({ level, score, violations }) => ({
    title: `${formatLabel(level.toLowerCase())} risk`,
    summary: violations.length > 0 ? `Breaks ${listed(violations)}` : `${percent(score)} of its tightest limit`,
    tone: level === "CRITICAL" ? "negative" : "neutral",
  })),
  wording(Stressed, "gate", ({ change, loss }) => ({
    title: `Could lose ${formatMoney(loss, { digits: 0 })}`,
    summary: `If its worst day (${percent(change)}) came again`,
  })),
  wording(GateChecked, "gate", ({ stage, verdict, checks, policyVersion, observed }) => {
    const { label, tone } = VERDICT_LABELS[verdict];
    const failed = checks.filter((check) => check.verdict !== "allow" && check.verdict === verdict);
    const ids = listed([...new Set(failed.map(({ id }) => id))]);
    const cause = verdict === "escalate" ? ids : `${ids}, under policy ${policyVersion}`;
    const passed = `All ${checks.length} checks passed`;
    if (observed)
      return {
        title: `${label} if enforced`,
        tone,
        summary: failed.length > 0 ? `Would be stopped by ${cause}` : passed,
      };
    if (stage === "filing") return { title: label, tone, summary: failed.length > 0 ? `Stopped by ${cause}` : passed };
    const title = stage === "send" ? "Checked at sending" : "Checked again";
    // What escalated at filing escalates every time. Whether people's answers cover it shows in the next event.
    if (verdict === "escalate") return { stage: GATE_STAGES[stage], title, summary: `Only ${ids} needs approval` };
    return { stage: GATE_STAGES[stage], title, tone, summary: failed.length > 0 ? `${label} by ${cause}` : passed };
  }),
  wording(SentBack, "gate", ({ to, reason }) => ({ title: `Sent back to ${to}`, summary: reason, tone: "warning" })),
  wording(Recommendation, "research", ({ advice, reason }) => ({ title: `Advises: ${advice}`, summary: reason })),
];

const REQUESTS: Wording[] = [
  wording(Question, "approval", ({ question }) => ({ title: "Asks a question", summary: question })),
  wording(ApprovalRequest, "approval", ({ title }) => ({ title: "Asks for approval", summary: title, minor: true })),
  wording(RequestOpened, "approval", ({ title, approvers }) => ({
    title: approvers === 1 ? "Put to a person" : `Put to ${approvers} people`,
    summary: title,
    tone: "info",
  })),
  wording(PersonAnswered, "approval", ({ by, choice, amount, selfApproved }, _, nameOf) => ({
    title: ANSWERS[choice] ?? `Answers “${choice}”`,
    summary: `By ${nameOf(by)}${amount ? `, cut to ${formatNumber(amount)}` : ""}${selfApproved ? ", self-approved" : ""}`,
  })),
  wording(StandInAnswered, "approval", ({ choice }) => ({
    title: ANSWERS[choice] ?? `Answers “${choice}”`,
    summary: "A stand-in, not a person",
  })),
  wording(RequestClosed, "approval", ({ state, note, by }, _, nameOf) => ({
    title: formatLabel(state),
    summary: note ?? (by.length > 0 ? `By ${listed(by.map(nameOf))}` : ""),
    tone: REQUEST_TONES[state],
  })),
  wording(Quarantined, "desk", ({ by, voids, retracts }, _, nameOf) => ({
    title: "Quarantined",
    summary: `By ${nameOf(by)}: ${count(voids.length, "intent")} voided, ${count(retracts.length, "lesson")} retracted`,
    tone: "negative",
  })),
  wording(DeadlinePassed, "desk", () => ({ title: "A deadline passed" })),
];

const CONTROLS: Wording[] = [
  wording(ControlImposed, "desk", ({ mode, agent, symbol, by, rule }, _, nameOf) => ({
    title: `${formatLabel(agent ?? symbol ?? "desk")} ${mode === "halt" ? "halted" : "limited to sales"}`,
    summary: rule?.message ?? `By ${nameOf(by)}`,
    tone: "negative",
  })),
  wording(ControlLifted, "desk", ({ by }, _, nameOf) => ({
    title: "Trading resumed",
    summary: `By ${listed(by.map(nameOf))}`,
    tone: "positive",
  })),
  wording(ModeSet, "desk", ({ mode, by }, _, nameOf) => ({
    title: `Mode set to ${mode}`,
    summary: `By ${nameOf(by)}`,
  })),
  wording(PolicyLoaded, "desk", ({ version, files }) => ({
    title: "Policy loaded",
    summary: `Version ${version}, ${count(files.length, "file")}`,
    tone: "info",
  })),
  wording(LevelSet, "desk", ({ agent, level, granted, reason }) => ({
    title: `${formatLabel(agent)} set to ${levelName(level)}`,
    summary: granted ? `Granted, not earned. ${reason}` : reason,
    tone: "info",
  })),
  wording(TrustUpdated, "desk", ({ agents }) => ({
    title: "Trust updated",
    summary: `${count(Object.keys(agents).length, "agent")} scored`,
  })),
];

export const GOVERNANCE: Wording[] = [...GATE, ...REQUESTS, ...CONTROLS];
