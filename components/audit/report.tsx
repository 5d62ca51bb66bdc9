import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code-block";
import { formatDateTime, formatUtc } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import type { DecisionReport } from "@/server/observability/exports/decision-report";
import { STAGES, VERDICT_LABELS } from "@/server/observability/graph/labels";
import { PrintButton } from "./print-button";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="grid grid-cols-1 gap-2">
      <h2 className="break-after-avoid border-b pb-1 font-semibold text-base">{title}</h2>
      {children}
    </section>
  );
}

/** Unlike the console's tables it wraps, since paper cannot scroll. */
function PaperTable({ heads, rows }: { heads: string[]; rows: ReactNode[][] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div tabIndex={0} className="overflow-x-auto print:overflow-visible">
      <table className="w-full min-w-xl text-left text-xs print:min-w-0">
        <thead>
          <tr>
            {heads.map((head) => (
              <th key={head} scope="col" className="pr-3 pb-1 font-medium text-faint">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([place, row]) => (
            <tr key={place} className="break-inside-avoid border-t align-baseline">
              {heads.map((head, column) => (
                <td key={head} className="py-1 pr-3">
                  {row[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Recomputed({ verification }: Pick<DecisionReport, "verification">): ReactNode {
  if (!verification)
    return <Notice>Part of this decision is withheld from the reader, so it was not worked out again.</Notice>;
  if (!verification.match)
    return (
      <Notice tone="negative">
        {verification.difference.event} does not follow from the record. {verification.difference.message}
      </Notice>
    );
  const steps = verification.steps.map(({ step }) => step.toLowerCase()).join(", ");
  return steps ? (
    <Notice tone="positive">Worked out again from the recorded inputs, and matching: {steps}.</Notice>
  ) : null;
}

interface ReportProps {
  report: DecisionReport;
  author: string;
  /** Says so if the desk is a backtest, or its market simulated. */
  caveat: string;
}

export function Report({ report, author, caveat }: ReportProps): ReactNode {
  const { id, desk, time, title, result, dissent, account, nodes, comments, review, verification, record } = report;
  const comment = (seq: number): string =>
    comments[seq] === null ? " (comment erased)" : comments[seq] ? ` “${comments[seq]}”` : "";
  return (
    <main className="mx-auto grid max-w-4xl grid-cols-1 gap-6 bg-surface p-5 sm:my-8 sm:rounded-lg sm:border sm:p-10 print:m-0 print:max-w-none print:border-0 print:p-0">
      <PageHeader title={`Decision ${id}: ${title}`} description={`Desk ${desk}, ${formatDateTime(time)}. ${caveat}`}>
        {result && <Badge tone={result.tone}>{result.label}</Badge>}
        {dissent && <Badge tone="warning">Dissent</Badge>}
        <PrintButton />
      </PageHeader>
      <Part title="What happened">
        <p className="leading-6">{account.map((sentence) => sentence.map(({ text }) => text).join("")).join(" ")}</p>
        <Recomputed verification={verification} />
      </Part>
      {review && (
        <Part title={`The gate's last review: ${VERDICT_LABELS[review.verdict].label.toLowerCase()}`}>
          <p className="text-muted">
            Event {review.event}, under policy version {review.policyVersion}.
          </p>
          <PaperTable
            heads={["Check", "Value", "Limit", "Verdict"]}
            rows={review.checks.map((check) => [
              check.id,
              check.value,
              check.limit,
              [VERDICT_LABELS[check.verdict].label, check.message ?? []].flat().join(": "),
            ])}
          />
        </Part>
      )}
      <Part title="Causal history">
        <PaperTable
          heads={["Event", "Stage", "By", "What", "Caused by"]}
          rows={nodes.map((node) => [
            node.seq,
            STAGES[node.stage],
            node.agent,
            <span key="what">
              <span className="font-medium">{node.title}</span>{" "}
              <span className="text-muted">
                {node.summary}
                {comment(node.seq)}
              </span>
            </span>,
            node.causedBy.join(", "),
          ])}
        />
      </Part>
      <Part title="Where it is recorded">
        <p className="text-muted">
          The log of {desk} seals these events in {record.entries.length === 1 ? "entry" : "entries"}{" "}
          {record.entries.join(", ")}. This page is not itself a proof: ask for the decision file, and check it with the
          key below.
        </p>
        <CodeBlock label="Checkpoint">{record.checkpoint}</CodeBlock>
        <CodeBlock label="Verifier key">{record.vkey}</CodeBlock>
        <CodeBlock label="Digest of the history, as a decision file gives it">{record.digest}</CodeBlock>
        <p className="text-faint text-xs">
          Made for {author} at {formatUtc(Date.now())}, and recorded in entry {record.exportEntry} of the install's log.
        </p>
      </Part>
    </main>
  );
}
