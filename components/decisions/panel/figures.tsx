import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatLabel, formatNumber, formatPercent } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { TONES } from "@/components/ui/tone";
import type { Resolved } from "@/server/consensus/events";
import type { PayloadOf } from "@/server/mesh/event";
import type { CheckRow } from "@/server/observability/graph/check-rows";
import { VERDICT_LABELS } from "@/server/observability/graph/labels";
import { Pairs } from "./parts";

const TABLE =
  "w-full text-right text-xs [&_:is(td,th):first-child]:text-left [&_:is(td,th)]:p-1 [&_th]:font-medium [&_th]:text-faint";

const FIGURE = "w-28 normal-nums [overflow-wrap:anywhere]";

const weight = (value: number): string => formatNumber(value, { digits: 3 });

export function Ballots({ vote }: { vote: PayloadOf<typeof Resolved> }): ReactNode {
  const { ballots, rule, endorsed, challenged, margin } = vote;
  return (
    <Section
      title={
        rule.weighting === "weighted" ? "Weight = authority × confidence × trust" : "A head count: each vote weighs 1"
      }
    >
      <table aria-label="Ballots" className={TABLE}>
        <thead>
          <tr>
            {["Voter", "Authority", "Sure", "Trust", "Weight"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ballots.map((ballot) => (
            <tr key={ballot.voter} className="border-t">
              <td>
                {formatLabel(ballot.voter)}{" "}
                <span className={ballot.choice === "challenge" ? "text-warning" : "text-muted"}>{ballot.choice}s</span>
              </td>
              <td>{formatNumber(ballot.authority, { digits: 2 })}</td>
              <td>{weight(ballot.confidence)}</td>
              <td>{weight(ballot.trust)}</td>
              <td className="font-semibold">{weight(ballot.weight)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Pairs
        rows={[
          ["Endorsements", weight(endorsed)],
          ["Challenges", weight(challenged)],
          ["Margin", formatPercent(margin)],
          ["A tie would be within", formatPercent(rule.tieBand)],
          ["Quorum", `${rule.quorum}${rule.required.length > 0 ? `, with ${rule.required.join(", ")}` : ""}`],
        ]}
      />
    </Section>
  );
}

export function Checks({ checks }: { checks: CheckRow[] }): ReactNode {
  const passed = checks.filter(({ verdict }) => verdict === "allow").length;
  return (
    <Section title={`${passed} of ${checks.length} checks passed`}>
      <table aria-label="Checks" className={TABLE}>
        <thead>
          <tr>
            <th>Check</th>
            <th>Value</th>
            <th>Limit</th>
          </tr>
        </thead>
        {[...checks.entries()].map(([place, { id, value, limit, verdict, message, shadow }]) => {
          const { label, tone } = VERDICT_LABELS[verdict];
          return (
            <tbody key={place} className={cn("border-t", verdict !== "allow" && TONES[tone].colors)}>
              <tr className="align-top">
                <td className={cn("normal-nums", verdict !== "allow" && "font-semibold")}>{id}</td>
                <td className={FIGURE}>{value}</td>
                <td className={cn(FIGURE, verdict === "allow" && "text-muted")}>{limit}</td>
              </tr>
              {message && (
                <tr>
                  <td colSpan={3} className="pt-0!">
                    {shadow ? <Badge>In shadow: {shadow}</Badge> : <b>{label}.</b>} {message}
                  </td>
                </tr>
              )}
            </tbody>
          );
        })}
      </table>
    </Section>
  );
}
