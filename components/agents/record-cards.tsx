"use client";

import { ChartLine } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { LineChart } from "@/components/charts/line-chart";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { formatNumber } from "@/components/ui/format";
import { EmptyState } from "@/components/ui/states";
import type { Profile } from "@/server/api/agents/profile";
import { ReliabilityChart } from "./reliability-chart";
import { SkillChart } from "./skill-chart";
import { formatTrust, NOT_ENOUGH, transitionWords } from "./wording";

const UNSCORED = (
  <EmptyState
    icon={ChartLine}
    title={NOT_ENOUGH}
    description="This fills in as its forecasts are scored, five trading days after each."
  />
);

export function TrustCard({ trust, transitions }: Pick<Profile, "trust" | "transitions">): ReactNode {
  const { days, series } = useMemo(
    () => ({
      // A close falls on the same date in UTC as at the exchange.
      days: trust.times.map((time) => new Date(time).toISOString().slice(0, 10)),
      series: [
        { name: "Trust", color: "var(--color-chart-1)", values: trust.values },
        { name: "No skill", color: "var(--color-chart-neutral)", values: trust.values.map(() => 0.5), reference: true },
      ],
    }),
    [trust],
  );
  return (
    <Card aria-label="Trust over time" className="flex flex-col">
      <CardHeader
        title="Trust over time"
        description="It weighs the agent's vote, and rises while it beats the base rate."
      />
      <CardBody className="grid flex-1">
        {days.length === 0 ? (
          UNSCORED
        ) : (
          <LineChart
            days={days}
            series={series}
            label="Trust by day"
            formatValue={formatTrust}
            formatTick={(tick) => formatNumber(tick)}
            milestones={transitions.map((change) => ({ day: change.date, label: transitionWords(change).label }))}
          />
        )}
      </CardBody>
    </Card>
  );
}

export function ReliabilityCard({ reliability }: Pick<Profile, "reliability">): ReactNode {
  return (
    <Card aria-label="Reliability">
      <CardHeader
        title="Does it mean what it says?"
        description="Honest forecasts lie on the dashed line. Whiskers are 95% intervals."
      />
      <CardBody>{reliability.length === 0 ? UNSCORED : <ReliabilityChart bins={reliability} />}</CardBody>
    </Card>
  );
}

export function SkillCard({ skill }: Pick<Profile, "skill">): ReactNode {
  return (
    <Card aria-label="Skill">
      <CardHeader
        title="Does it beat the base rate?"
        description="Right of zero it does. By market regime, with 95% intervals."
      />
      <CardBody>{skill.some((row) => row.skill) ? <SkillChart rows={skill} /> : UNSCORED}</CardBody>
    </Card>
  );
}
