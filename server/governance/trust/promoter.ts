import { VariantApproved, VariantProposed } from "@/server/agents/council/scorers/variant-book";
import { requests } from "@/server/governance/approvals/requests";
import type { Filer } from "@/server/governance/policy/scope";
import type { Draft, PayloadOf } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { formatCount } from "@/server/platform/figures";
import { tape } from "@/server/trading/market/tape";
import { ApprovalRequest, RequestClosed } from "@/server/transactions/outcomes";
import { type Agent, on } from "@/server/workspace/agent";
import type { Contracts, SpaceName } from "@/server/workspace/space";
import { type LevelChange, LevelSet, levelName, rankOf } from "./autonomy";
import { evidenceFor } from "./evidence";
import { grant, promotion } from "./level-changes";
import { type Petition, petitionDraft, petitionOf, petitions } from "./petitions";
import { TrustUpdated, trackRecords } from "./trust";

const VOIDED_BY: Partial<Record<NonNullable<LevelChange["cause"]>, string>> = {
  violations: "The agent has since been flagged for violations.",
  demoted: "The agent has since been demoted.",
  version: "A new version has replaced the one that this was for.",
};

/** What every petition shows of its agent. */
export function caseOf(agent: Filer, state: StateReader): Pick<Petition, "evidence" | "version" | "date"> {
  return { evidence: evidenceFor(agent, state), version: rankOf(agent.id, state).version, date: state.read(tape).date };
}

function mayAsk(kind: Petition["for"], agent: string, state: StateReader): boolean {
  const last = petitionOf(kind, agent, state);
  return !last?.isOpen && !last?.wait && !rankOf(agent, state).flagged;
}

function nominations(contracts: Contracts, state: StateReader): Draft[] {
  return Object.entries(state.read(trackRecords).agents).flatMap(([id, { eligible, space }]) => {
    const { earned: from, level: holds } = rankOf(id, state);
    if (!eligible || from >= contracts[space as SpaceName].ceiling || !mayAsk("promotion", id, state)) return [];
    const petition = { for: "promotion", from, to: from + 1, holds, ...caseOf({ id, space }, state) } as const;
    return petitionDraft(id, `Promote ${id} to ${levelName(petition.to)}`, petition);
  });
}

function carryOut({ request, by }: PayloadOf<typeof RequestClosed>, state: StateReader): Draft | undefined {
  const filed = Object.values(state.read(petitions)).find((entry) => entry.request === request);
  if (!filed) return undefined;
  const { agent, petition } = filed;
  const signed = { by, selfApproved: by.length < 2 || undefined };
  const rank = rankOf(agent, state);
  switch (petition.for) {
    case "promotion": {
      const reason = `Earned ${levelName(petition.to)} on ${formatCount(petition.evidence.scored, "scored forecast")}`;
      return promotion(rank, petition.to, { agent, cause: "promoted", reason, ...signed });
    }
    case "grant": {
      const reason = `For ${formatCount(petition.days, "trading day")}`;
      const until = state.read(tape).session + petition.days + 1;
      return grant(rank, petition.to, until, { agent, cause: "granted", reason, ...signed });
    }
    case "variant":
      return VariantApproved.draft({ scorer: agent, variant: petition.variant, ...signed });
    case "adoption":
      // Its experiment carries it out.
      return undefined;
  }
}

/** Evidence that was gathered before a demotion, or by another version, must not be approved after it. */
function voidPetitions({ agent, cause }: LevelChange, state: StateReader): Draft[] {
  const note = cause && VOIDED_BY[cause];
  return Object.values(state.read(petitions)).flatMap(({ request, agent: asker }) => {
    const open = state.read(requests)[request];
    if (!note || !open || asker !== agent) return [];
    return RequestClosed.draft(
      { request, topic: "promotion", state: "voided", by: [], note },
      { causedBy: [open.ref] },
    );
  });
}

/** Asks people to give authority, and gives none without them. */
export function promoter(contracts: Contracts): Agent {
  return {
    id: "promoter",
    role: "Puts an eligible agent's promotion to people, with its evidence",
    space: "risk",
    clearance: "restricted",
    publishes: [ApprovalRequest, RequestClosed, LevelSet, VariantApproved],
    subscriptions: [
      on(TrustUpdated, (_, { state }) => nominations(contracts, state)),
      on(VariantProposed, ({ source: id, space, payload }, { state }) => {
        if (!mayAsk("variant", id, state)) return undefined;
        const petition = { for: "variant", ...payload, ...caseOf({ id, space }, state) } as const;
        return petitionDraft(id, `Let ${id} use the variant ${payload.variant.id}`, petition);
      }),
      on(RequestClosed, ({ payload }, { state }) => carryOut(payload, state), {
        where: ({ payload }) => payload.topic === "promotion" && payload.state === "approved",
      }),
      on(LevelSet, ({ payload }, { state }) => voidPetitions(payload, state)),
    ],
  };
}
