"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { saveFile } from "@/components/ui/save-file";
import type { LogListing } from "@/server/api/audit/logs";
import { refusal } from "@/server/auth/roles";
import { ConsistencyCard } from "./consistency-card";
import { DecisionDownloads } from "./decision-downloads";
import { PeriodFields } from "./entry-filters";
import { logLabel } from "./log-name";
import { useAuditAddress } from "./use-audit-address";

export function ExaminerTab({ log: { name, checkpoint }, vkey }: { log: LogListing; vkey: string }): ReactNode {
  const mayExport = useCan("audit.export");
  return (
    <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-2">
      <Card>
        <CardHeader
          title={`Export from ${logLabel(name)}`}
          description="Every export is recorded in the install's log."
        />
        {mayExport ? (
          <Exports log={name} />
        ) : (
          <CardBody>
            <Notice>{refusal("audit.export")}</Notice>
          </CardBody>
        )}
      </Card>
      <div className="grid grid-cols-1 gap-5">
        <Card>
          <CardHeader
            title="Key and checkpoint"
            description="Hand these over early. Whoever keeps them can later tell if the record was changed."
          />
          <CardBody className="grid gap-3">
            <CodeBlock label="Verifier key">{vkey}</CodeBlock>
            {checkpoint && <CodeBlock label={`Latest checkpoint of ${logLabel(name)}`}>{checkpoint.note}</CodeBlock>}
            <div className="flex flex-wrap gap-2">
              <Button onClick={() => saveFile("key.vkey", `${vkey}\n`)}>
                <Download /> Key
              </Button>
              {checkpoint && (
                <Button onClick={() => saveFile(`${name}-${checkpoint.size}.checkpoint`, checkpoint.note)}>
                  <Download /> Checkpoint
                </Button>
              )}
            </div>
          </CardBody>
        </Card>
        <ConsistencyCard key={name} log={name} />
      </div>
    </div>
  );
}

function Offer({
  title,
  text,
  command,
  children,
}: {
  title: string;
  text: string;
  command?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="grid gap-3 p-4">
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="text-muted">{text}</p>
      </div>
      <div className="flex flex-wrap items-end gap-2">{children}</div>
      {command && <CodeBlock label="To check it with no database">{command}</CodeBlock>}
    </div>
  );
}

function Exports({ log }: { log: string }): ReactNode {
  const [{ from, to }] = useAuditAddress();
  const [decision, setDecision] = useState("");
  const period = { ...(from && { from }), ...(to && { to }) };
  const link = (label: string, query: Record<string, string>): ReactNode => (
    <Button asChild>
      <a download href={`/api/audit/export?${new URLSearchParams({ log, ...query })}`}>
        <Download /> {label}
      </a>
    </Button>
  );
  return (
    <div className="divide-y">
      <Offer
        title="The whole log"
        text="Every entry, a checkpoint signed now, and the verifier key."
        command="countersign audit verify --dir DIR --key key.vkey"
      >
        {link("Signed log", { format: "zip" })}
      </Offer>
      <Offer
        title="A period"
        text="Every entry of these days in words, with no cap on rows. What lies above your clearance keeps its row and is marked as withheld."
      >
        <PeriodFields />
        {from && to && from > to ? (
          <Notice tone="warning">The period ends before it begins.</Notice>
        ) : (
          <>
            {link("CSV", { ...period, format: "csv" })}
            {link("JSON", { ...period, format: "json" })}
          </>
        )}
      </Offer>
      <Offer
        title="One decision"
        text="Its causal history, the policy that applied, and the proof that the log seals them."
        command="countersign decision verify FILE --key key.vkey"
      >
        <Field label="Decision, order or fill">
          <Input value={decision} placeholder="Its id" onChange={({ target }) => setDecision(target.value)} />
        </Field>
        <DecisionDownloads id={decision.trim()} />
      </Offer>
    </div>
  );
}
