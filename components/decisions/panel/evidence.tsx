"use client";

import { useQuery } from "@tanstack/react-query";
import { Eraser } from "lucide-react";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useTRPC } from "@/components/trpc/client";
import { formatNumber } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Recalled } from "@/server/agents/council/events";
import type { Resolved } from "@/server/consensus/events";
import type { Review } from "@/server/governance/gates/events";
import type { PolicySet } from "@/server/governance/gates/policy-in-force";
import type { PayloadOf } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import type { EventDetail } from "@/server/observability/graph/event-detail";
import { Fields } from "./fields";
import { Ballots, Checks } from "./figures";
import { Code, Disclosure, Pairs } from "./parts";

/** Ciphertext, hashes and a chart's points say nothing as a list. They are in the raw event. */
function readable({ event, words }: EventDetail): object {
  const hidden = ["chart", "facts", "shown", "intentHash", "by", ...(words === undefined ? [] : ["reason"])];
  const kept = JSON.stringify(event.payload, (key, value: unknown) => (hidden.includes(key) ? undefined : value));
  return Object(JSON.parse(kept)) as object;
}

/** The types that deserve better than a list of fields. */
const VIEWS: Record<string, (detail: EventDetail) => ReactNode> = {
  "consensus.resolved": ({ event }) => <Ballots vote={event.payload as PayloadOf<typeof Resolved>} />,
  "gate.checked": ({ event, checks }) => (
    <>
      <Checks checks={checks} />
      <Disclosure title="Everything that the checks read">
        <Fields title="Filing" value={{ ...(event.payload as Review).filing, ...(event.payload as Review).order }} />
      </Disclosure>
    </>
  ),
  "intelligence.recalled": ({ event }) => {
    const { nearest, ...figures } = event.payload as PayloadOf<typeof Recalled>;
    return (
      <>
        <Fields title="Recorded" value={figures} />
        {nearest.length > 0 && (
          <Section title="The closest past decisions">
            <p className="flex flex-wrap gap-x-3 text-xs">
              {nearest.map((seq) => (
                <DecisionLink key={seq} id={formatId(event.desk, seq)} />
              ))}
            </p>
          </Section>
        )}
      </>
    );
  },
  "policy.loaded": ({ event }) =>
    (event.payload as PolicySet).files.map(({ name, source }) => (
      <Disclosure key={name} title={`Rules in ${name}`}>
        <Code>{source}</Code>
      </Disclosure>
    )),
};

function PersonsWords({ words }: { words: string | null }): ReactNode {
  return (
    <Section title="In their words">
      {words === null ? (
        <p className="flex items-start gap-2 rounded-md border border-line-strong border-dotted p-2 text-muted">
          <Eraser className="mt-0.5 size-4 shrink-0" /> Erased. The person's key was destroyed, and the record still
          verifies.
        </p>
      ) : (
        <blockquote className="whitespace-pre-wrap break-words border-line-strong border-l-2 pl-2.5">
          {words}
        </blockquote>
      )}
    </Section>
  );
}

function Body({ detail, causes }: { detail: EventDetail; causes: ReactNode }): ReactNode {
  const { event, words, trust, policy } = detail;
  const standing: [string, ReactNode][] = [["Desk's time", <Time key="time" value={event.time} />]];
  if (trust)
    standing.push([
      `Trust in ${event.source}`,
      <DecisionLink key="trust" id={trust.id}>
        {formatNumber(trust.value, { digits: 3 })}
      </DecisionLink>,
    ]);
  if (policy)
    standing.push([
      "Policy version",
      <DecisionLink key="policy" id={policy.id}>
        {policy.version}
      </DecisionLink>,
    ]);
  return (
    <>
      {words !== undefined && <PersonsWords words={words} />}
      {VIEWS[event.type]?.(detail) ?? <Fields title="Recorded" value={readable(detail)} />}
      <Section title="As things stood then">
        <Pairs rows={standing} />
      </Section>
      {causes}
      <Disclosure title="The raw event, with its hash">
        <Code>{JSON.stringify(event, null, 2)}</Code>
      </Disclosure>
    </>
  );
}

export function Evidence({ id, causes }: { id: string; causes: ReactNode }): ReactNode {
  const detail = useQuery(useTRPC().decisions.event.queryOptions({ id }));
  return <Loaded query={detail}>{(loaded) => <Body detail={loaded} causes={causes} />}</Loaded>;
}
