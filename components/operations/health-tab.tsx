"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { formatDate, formatLabel, formatNumber } from "@/components/ui/format";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import type { Health } from "@/server/orchestrator/operations/health";
import type { Pulse } from "@/server/orchestrator/operations/heartbeats";
import { AlertsCard } from "./alerts-card";
import { formatSpan } from "./wording";

const PULSES: Record<Pulse, { tone: Tone; label: string }> = {
  beating: { tone: "positive", label: "Beating" },
  stale: { tone: "negative", label: "Stale" },
  paused: { tone: "neutral", label: "Paused" },
  held: { tone: "info", label: "Held for an approval" },
  closed: { tone: "neutral", label: "Market closed" },
  finished: { tone: "neutral", label: "Finished" },
};
const WORKER_TONES = { running: "positive", stopped: "neutral", lost: "negative" } as const;

function OpenCount({ desk, tab, counts }: { desk: string; tab: string; counts: Health["incidents"] }): ReactNode {
  const count = counts.find((row) => row.desk === desk)?.count;
  return (
    <Cell numeric>
      {count ? (
        <Link href={`/operations?tab=${tab}&desk=${desk}`} className="link">
          {count}
        </Link>
      ) : (
        0
      )}
    </Cell>
  );
}

function Heartbeats({ at, heartbeats, deadLetters, incidents }: Health): ReactNode {
  return (
    <Card>
      <CardHeader
        title="Heartbeats"
        description="Each paper desk's last completed cycle, and what waits in its outbox."
      />
      <Table aria-label="Heartbeats">
        <thead>
          <tr>
            <HeadCell>Desk</HeadCell>
            <HeadCell>State</HeadCell>
            <HeadCell>Trading day</HeadCell>
            <HeadCell numeric>Last cycle</HeadCell>
            <HeadCell numeric>Due every</HeadCell>
            <HeadCell numeric>Outbox</HeadCell>
            <HeadCell numeric>Dead letters</HeadCell>
            <HeadCell numeric>Open incidents</HeadCell>
          </tr>
        </thead>
        <tbody>
          {heartbeats.map(({ desk, pulse, tradingDay, lastAt, everyMs, outbox }) => (
            <Row key={desk}>
              <Cell>
                <Link href={`/desks/${desk}`} className="link font-medium">
                  {desk}
                </Link>
              </Cell>
              <Cell>
                <Badge tone={PULSES[pulse].tone}>{PULSES[pulse].label}</Badge>
              </Cell>
              <Cell>{tradingDay ? formatDate(tradingDay) : "Not begun"}</Cell>
              <Cell numeric>{formatSpan(at - lastAt)} ago</Cell>
              <Cell numeric>{formatSpan(everyMs)}</Cell>
              <Cell numeric>
                {outbox.since === null ? "Empty" : `${outbox.waiting}, oldest ${formatSpan(at - outbox.since)}`}
              </Cell>
              <OpenCount desk={desk} tab="dead-letters" counts={deadLetters} />
              <OpenCount desk={desk} tab="incidents" counts={incidents} />
            </Row>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

function Workers({ workers }: Health): ReactNode {
  return (
    <Card>
      <CardHeader title="Workers" description="The processes that run desks, with the code and policy in use." />
      <Table aria-label="Workers">
        <thead>
          <tr>
            {["Process", "State", "Code", "Started", "Desks and their policy"].map((title) => (
              <HeadCell key={title}>{title}</HeadCell>
            ))}
          </tr>
        </thead>
        <tbody>
          {workers.map(({ id, name, state, version, startedAt, desks }) => (
            <Row key={id} className="align-top">
              <Cell className="font-medium">{name}</Cell>
              <Cell>
                <Badge tone={WORKER_TONES[state]}>{formatLabel(state)}</Badge>
              </Cell>
              <Cell className="font-mono text-xs leading-5">{version}</Cell>
              <Cell>
                <Time value={startedAt} />
              </Cell>
              <Cell>
                {desks.length === 0 && <span className="text-muted">None</span>}
                {desks.map((desk) => (
                  <p key={desk.name}>
                    {desk.name} <span className="font-mono text-muted text-xs">{desk.policy}</span>
                  </p>
                ))}
              </Cell>
            </Row>
          ))}
        </tbody>
      </Table>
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
