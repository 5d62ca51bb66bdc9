"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, StateBadge } from "@/components/ui/badge";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatDate, formatLabel, formatNumber } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import type { Health } from "@/server/orchestrator/operations/health";
import type { Pulse } from "@/server/orchestrator/operations/heartbeats";
import { AlertsCard } from "./alerts-card";
import { formatSpan } from "./wording";

const PULSES: Record<Pulse, { tone: Tone; label: string }> = {
  beating: { tone: "positive", label: "Beating" },
  unattended: { tone: "warning", label: "Not running" },
  stale: { tone: "negative", label: "Stale" },
  paused: { tone: "neutral", label: "Paused" },
  held: { tone: "info", label: "Held for an approval" },
  closed: { tone: "neutral", label: "Market closed" },
  finished: { tone: "neutral", label: "Finished" },
};
const ROLES = { both: "Console and worker", console: "Console", worker: "Worker" };
const WORKER_TONES = { running: "positive", stopped: "neutral", lost: "negative" } as const;

function OpenCount({ desk, tab, counts }: { desk: string; tab: string; counts: Health["incidents"] }): ReactNode {
  const count = counts.find((row) => row.desk === desk)?.count;
  return count ? (
    <Link href={`/operations?tab=${tab}&desk=${desk}`} className="link">
      {count}
    </Link>
  ) : (
    0
  );
}

function Heartbeats({ at, heartbeats, deadLetters, incidents }: Health): ReactNode {
  return (
    <Card>
      <CardHeader
        title="Heartbeats"
        description="Each open desk's last completed cycle, and what waits in its outbox."
      />
      <DataTable
        label="Heartbeats"
        rows={heartbeats}
        keyOf={({ desk }) => desk}
        columns={[
          {
            label: "Desk",
            cell: ({ desk }) => (
              <Link href={`/desks/${desk}`} className="link font-medium">
                {desk}
              </Link>
            ),
          },
          { label: "State", cell: ({ pulse }) => <StateBadge {...PULSES[pulse]} /> },
          { label: "Trading day", cell: ({ tradingDay }) => (tradingDay ? formatDate(tradingDay) : "Not begun") },
          { label: "Last cycle", numeric: true, cell: ({ lastAt }) => `${formatSpan(at - lastAt)} ago` },
          { label: "Due every", numeric: true, cell: ({ everyMs }) => formatSpan(everyMs) },
          {
            label: "Outbox",
            numeric: true,
            cell: ({ outbox: { since, waiting } }) =>
              since === null ? "Empty" : `${waiting}, oldest ${formatSpan(at - since)}`,
          },
          {
            label: "Dead letters",
            numeric: true,
            cell: ({ desk }) => <OpenCount desk={desk} tab="dead-letters" counts={deadLetters} />,
          },
          {
            label: "Open incidents",
            numeric: true,
            cell: ({ desk }) => <OpenCount desk={desk} tab="incidents" counts={incidents} />,
          },
        ]}
      />
    </Card>
  );
}

function Workers({ workers }: Health): ReactNode {
  return (
    <Card>
      <CardHeader title="Workers" description="The workers and consoles, with the code and policy in use." />
      <DataTable
        label="Workers"
        rows={workers}
        keyOf={({ id }) => id}
        className="[&_td]:align-top"
        columns={[
          { label: "Process", className: "font-medium", cell: ({ name }) => name },
          { label: "Role", cell: ({ role }) => ROLES[role] },
          { label: "State", cell: ({ state }) => <Badge tone={WORKER_TONES[state]}>{formatLabel(state)}</Badge> },
          { label: "Code", className: "font-mono text-xs leading-5", cell: ({ version }) => version },
          { label: "Started", cell: ({ startedAt }) => <Time value={startedAt} /> },
          {
            label: "Desks and their policy",
            cell: ({ desks }) =>
              desks.length === 0 ? (
                <span className="text-muted">None</span>
              ) : (
                desks.map(({ name, policy }) => (
                  <p key={name}>
                    {name} <span className="font-mono text-muted text-xs">{policy}</span>
                  </p>
                ))
              ),
          },
        ]}
      />
    </Card>
  );
}

function Drain({ at, drain }: Health): ReactNode {
  return (
    <Card>
      <CardHeader title="Drain" description="The copy of the audit logs that is kept outside the database." />
      {drain === null && (
        <CardBody className="text-muted">None is set up. Set COUNTERSIGN_DRAIN to a folder or a bucket.</CardBody>
      )}
      <ul className="divide-y">
        {drain?.map(({ log, behind, since, problem }) => (
          <li key={log} className="flex flex-wrap justify-between gap-x-4 px-4 py-2">
            <span className="font-medium">{log}</span>
            <Badge tone={problem ? "negative" : behind > 0 ? "info" : "positive"}>
              {behind > 0 && since
                ? `${formatNumber(behind)} behind, for ${formatSpan(at - Date.parse(since))}`
                : "Up to date"}
            </Badge>
            {problem && <p className="w-full break-words text-muted">{problem}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function HealthTab(health: Health): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-5">
      <AlertsCard firing={health.alerts} />
      <Heartbeats {...health} />
      <Workers {...health} />
      <Drain {...health} />
    </div>
  );
}
