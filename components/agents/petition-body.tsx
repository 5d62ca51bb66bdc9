import Link from "next/link";
import type { ReactNode } from "react";
import { formatCount, formatDate, formatLabel, formatNumber } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { levelName, POWERS } from "@/server/governance/trust/level-names";
import type { Petition } from "@/server/governance/trust/petitions";
import { EvidenceList } from "./evidence-list";
import { agentPath, formatTrust, parametersOf } from "./wording";

function consequence(agent: string, petition: Petition): string {
  if (petition.for === "variant")
    return `${formatLabel(agent)} may then choose this variant (${parametersOf(petition.variant)}). ${petition.reason} It found the variant on those same setups, so that figure flatters it.`;
  if (petition.for === "adoption") {
    const { variant, control, result } = petition;
    return `${formatLabel(agent)} then uses ${variant.id} (${parametersOf(variant)}) in place of ${control.id}. Over ${formatCount(result.days, "trading day")} in shadow, on ${formatCount(result.forecasts, "forecast")}, its Brier score was lower by ${formatNumber(result.advantage, { digits: 4 })}, and its evidence reached ${formatNumber(result.reached, { digits: 0 })} of the ${formatNumber(result.needed, { digits: 0 })} needed. One person can roll it back.`;
  }
  const powers = `At ${levelName(petition.to)}, ${agent} may ${POWERS[petition.to]}.`;
  if (petition.for === "grant")
    return `${powers} This is granted, not earned, and ends after ${formatCount(petition.days, "trading day")}.`;
  return petition.holds >= petition.to
    ? `It holds ${levelName(petition.holds)} by a grant, which stays. Should that end, it keeps ${levelName(petition.to)} in place of ${levelName(petition.from)}.`
    : `${powers} One person can take the level back at once.`;
}

/** A promotion, a grant or a new variant in the queue, with the evidence as it stood when it was asked. */
export function PetitionBody({
  desk,
  agent,
  petition,
}: {
  desk: string;
  agent: string;
  petition: Petition;
}): ReactNode {
  const { evidence, date, version } = petition;
  const { trust, scored, brier, baseBrier } = evidence;
  const record = (
    <Link href={agentPath(desk, agent)} className="link">
      Its record today
    </Link>
  );
  return (
    <div className="grid gap-4">
      <Section title="What approval allows" aside={version && `Version ${version}`}>
        <p>{consequence(agent, petition)}</p>
      </Section>
      <Section title={date ? `The evidence on ${formatDate(date)}` : "The evidence"} aside={record}>
        <p className="mb-2">
          Trust is {formatTrust(trust)}, on {formatCount(scored, "scored forecast")}.
          {brier !== null &&
            baseBrier !== null &&
            ` Its Brier score is ${formatNumber(brier, { digits: 3 })} against the base rate's ${formatNumber(baseBrier, { digits: 3 })}, where lower is better.`}
        </p>
        <EvidenceList evidence={evidence} />
      </Section>
    </div>
  );
}
