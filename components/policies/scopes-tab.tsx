import { skipToken, useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { optionsOf, Select } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { cascadesFor } from "@/server/governance/policy/cascade";
import { limitOf } from "@/server/governance/policy/evaluate";
import { explainRule } from "@/server/governance/policy/explain";
import type { Policy, Rule } from "@/server/governance/policy/policy";
import { coversFiler, type Filer, LEVELS, levelOfScope } from "@/server/governance/policy/scope";
import { describeValue } from "@/server/governance/policy/settings";
import { useDeskPolicies } from "./use-desk-policies";
import { capitalised } from "./wording";

interface ScopeProps {
  policies: Policy[];
  agent: Filer;
}

function RulesFor({ policies, agent }: ScopeProps): ReactNode {
  const applying = policies.flatMap(({ name: file, scope, rules }) =>
    rules
      .filter((rule) => coversFiler(rule, agent))
      .map((rule) => ({ file, rule, level: levelOfScope({ ...scope, agent: rule.agent, space: rule.space }) })),
  );
  function standingOf(rule: Rule): ReactNode {
    const rivals = applying.filter(
      (other) => other.rule.id === rule.id && other.rule.effect === rule.effect && !other.rule.shadow,
    );
    const [own, tightest] = [rule.bounds.at(-1)?.limit, limitOf(policies, rule.id, agent)];
    if (rule.shadow || rivals.length < 2 || own === undefined) return null;
    return own === tightest ? <Badge tone="positive">Tightest</Badge> : <Badge>Tightened elsewhere</Badge>;
  }
  return (
    <Card aria-label="Rules that apply">
      <CardHeader
        title="Rules"
        description="Every scope applies and the strictest verdict wins, so a narrower one can only tighten."
      />
      {LEVELS.toReversed().map((level) => {
        const rules = applying.filter((entry) => entry.level === level);
        return (
          <div key={level} className="divide-y">
            <h3 className="bg-subtle px-4 py-1.5 font-medium text-muted text-xs">
              {capitalised(level)}: {formatCount(rules.length, "rule")}
            </h3>
            {rules.map(({ file, rule }) => (
              <div key={`${file} ${rule.id}`} className="flex items-center gap-3 px-4 py-2">
                <div className="min-w-0 flex-1 break-words">
                  <p>{explainRule(rule)}</p>
                  <p className="text-faint text-xs">
                    <span className="font-mono">{rule.id}</span>, in {file}.yaml
                  </p>
                </div>
                {standingOf(rule)}
              </div>
            ))}
          </div>
        );
      })}
    </Card>
  );
}

function SettingsFor({ policies, agent, learned }: ScopeProps & { learned: Record<string, number> | null }): ReactNode {
  const cascades = cascadesFor(policies, agent, learned ?? {}).filter(({ spec }) => spec.group !== "Consensus");
  return (
    <Card aria-label="Settings that apply">
      <CardHeader
        title="Settings, playbooks and skills"
        description="One value wins: what people set beats what is learned, and the wider scope beats the narrower."
      />
      {!learned && <Notice className="rounded-none">What agents have learned takes confidential clearance.</Notice>}
      <ul className="divide-y">
        {cascades.map(
          ({ spec, claims: [winner, ...beaten] }) =>
            winner && (
              <li key={spec.key} className="flex items-center gap-3 px-4 py-2">
                <div className="min-w-0 flex-1">
                  <p>{spec.label}</p>
                  <p className="text-faint text-xs">
                    {winner.source}
                    {beaten
                      .filter(({ value, level }) => level !== "default" || value !== winner.value)
                      .map(({ source, value }) => `, over ${describeValue(spec, value)} (${source})`)}
                  </p>
                </div>
                <span className="font-medium tabular-nums">{describeValue(spec, winner.value)}</span>
                <Badge
                  tone={winner.source.startsWith("learned") ? "accent" : "neutral"}
                  className="w-20 justify-center"
                >
                  {capitalised(winner.level)}
                </Badge>
              </li>
            ),
        )}
      </ul>
    </Card>
  );
}

export function ScopesTab(): ReactNode {
  const { name: desk } = useDesk();
  const [chosen, choose] = useQueryState("agent");
  const policies = useDeskPolicies();
  const filers = useQuery(useTRPC().policies.filers.queryOptions(desk ? { desk } : skipToken));
  const agent = filers.data?.agents.find(({ id }) => id === chosen) ?? filers.data?.agents[0];
  return (
    <div className="grid gap-4">
      <div className="flex flex-wrap items-center gap-2 text-muted">
        All that applies to
        <Select
          aria-label="Agent"
          className="font-medium"
          value={agent?.id ?? ""}
          onChange={({ target }) => choose(target.value)}
        >
          {optionsOf(filers.data?.agents.map(({ id }) => id) ?? [])}
        </Select>
        on <DeskPicker /> <SimulatedBadge />
      </div>
      <Loaded query={filers}>
        {({ learned }) =>
          agent && (
            <div className="grid items-start gap-4 lg:grid-cols-2">
              <RulesFor policies={policies} agent={agent} />
              <SettingsFor policies={policies} agent={agent} learned={learned} />
            </div>
          )
        }
      </Loaded>
    </div>
  );
}
