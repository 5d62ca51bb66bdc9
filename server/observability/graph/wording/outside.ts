import { AgentRegistered, AgentRevoked, Forecasted, Noted, VotedAhead } from "@/server/agents/outside/events";
import { percent, type Wording, wording } from "./wording";

const CHOSE = { endorse: "endorses", challenge: "challenges", abstain: "abstains on" };

export const OUTSIDE: Wording[] = [
  wording(AgentRegistered, "desk", ({ agent, version, space, clearance, by }, _, nameOf) => ({
    title: `${agent} registered`,
    summary: `Version ${version}, in ${space}, cleared for ${clearance}. By ${nameOf(by)}`,
  })),
  wording(AgentRevoked, "desk", ({ agent, by }, _, nameOf) => ({
    title: `${agent} revoked`,
    summary: `By ${nameOf(by)}`,
    tone: "warning",
  })),
  wording(Noted, "research", ({ text }, { source }) => ({ title: `Note from ${source}`, summary: text })),
  wording(Forecasted, "views", ({ forecast, reason }, { source }) => ({
    title: `${source} forecasts ${percent(forecast)}`,
    summary: reason,
  })),
  wording(VotedAhead, "vote", ({ proposal, choice, reason }, { source }) => ({
    title: `${source} ${CHOSE[choice]} ${proposal === "buy" ? "a buy" : "an exit"}`,
    summary: reason ? `Cast ahead: ${reason}` : "Cast ahead",
  })),
];
