"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { formatCount, formatLabel, formatLatency, formatMoney, formatNumber } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { isOutside } from "@/server/agents/outside/terms";
import type { AgentKey, Profile } from "@/server/api/agents/profile";
import type { RosterEntry } from "@/server/api/agents/roster";
import { levelName, POWERS } from "@/server/governance/trust/level-names";
import { AgentNotices } from "./agent-notices";
import { EvidenceList } from "./evidence-list";
import { TransitionsCard, ViolationsCard } from "./history-cards";
import { LevelActions } from "./level-actions";
import { LevelBadge } from "./level-badge";
import { ReliabilityCard, SkillCard, TrustCard } from "./record-cards";
import { outlookOf } from "./wording";

function factsOf(agent: RosterEntry): Record<string, ReactNode> {
  const { spent, budgets, variants, grantDaysLeft, latencyMs } = agent;
  const grantEnds = grantDaysLeft === null ? "With the desk" : `In ${formatCount(grantDaysLeft + 1, "trading day")}`;
  const whose = isOutside(agent.id) ? ", self-reported" : "";
  return {
    Earned: `${levelName(agent.earned)}, of at most ${levelName(agent.ceiling)}`,
    "Grant ends": agent.granted && grantEnds,
    Version: agent.version,
    Variant: variants && `${variants.inUse}, of ${variants.approved.length} approved`,
    "Intents today": `${formatNumber(spent.intents)} of ${formatNumber(budgets.intents)}`,
    "Tokens today": `${formatNumber(spent.tokens)} of ${formatNumber(budgets.tokens)}${whose}`,
    "Spent today": `${formatMoney(spent.dollars)} of ${formatMoney(budgets.dollars)}${whose}`,
    Latency: latencyMs !== null && formatLatency(latencyMs),
  };
}

function PromotionCard({ agent }: { agent: RosterEntry }): ReactNode {
  const { label, tone } = outlookOf(agent);
  const next = agent.earned + 1;
  const isAtTop = next > agent.ceiling;
  return (
    <Card aria-label="Distance to promotion">
      <CardHeader
        title={isAtTop ? "Its KPIs" : `Distance to ${levelName(next)}`}
        description={isAtTop ? `The ${agent.space} space allows no higher level.` : `There it may ${POWERS[next]}.`}
      >
        <Badge tone={tone}>{label}</Badge>
      </CardHeader>
      <CardBody>
        <EvidenceList evidence={agent} />
      </CardBody>
    </Card>
  );
}

function AgentProfile({ desk, profile }: { desk: string; profile: Profile }): ReactNode {
  const { agent } = profile;
  const title = (
    <span className="flex flex-wrap items-center gap-x-2">
      <Link href={`/agents?desk=${desk}`} className="text-muted hover:text-ink">
        Agents /
      </Link>
      {agent.id}
      <LevelBadge agent={agent} />
    </span>
  );
  return (
    <>
      <PageHeader title={title} description={`${agent.role}. ${formatLabel(agent.space)} space, on ${desk}.`}>
        <SimulatedBadge desk={desk} />
        {profile.isRunning && <LevelActions desk={desk} agent={agent} />}
      </PageHeader>
      <div className="grid gap-2 empty:hidden">
        <AgentNotices desk={desk} agents={[agent]} />
      </div>
      <Card>
        <Facts facts={factsOf(agent)} />
      </Card>
      <div className="grid gap-4 xl:grid-cols-2">
        <TrustCard {...profile} />
        <PromotionCard agent={agent} />
        <ReliabilityCard {...profile} />
        <SkillCard {...profile} />
        <ViolationsCard desk={desk} agent={agent} />
        <TransitionsCard {...profile} />
      </div>
    </>
  );
}

export function AgentScreen({ desk, agent }: AgentKey): ReactNode {
  const query = useQuery(useTRPC().agents.profile.queryOptions({ desk, agent }, liveOn(desk)));
  return <Loaded query={query}>{(profile) => <AgentProfile desk={desk} profile={profile} />}</Loaded>;
}
