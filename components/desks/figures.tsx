import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatCount, formatMoney, formatPercent } from "@/components/ui/format";
import type { Account, Desk } from "./desk";
import { Gain } from "./gain";

export function Figure({ label, note, children }: { label: string; note: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 bg-surface px-4 py-3">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="mt-1 truncate font-semibold text-lg tabular-nums tracking-tight sm:text-2xl">{children}</dd>
      <dd className="mt-0.5 text-faint text-xs tabular-nums">{note}</dd>
    </div>
  );
}

export function Figures({ desk: { figures }, account }: { desk: Desk; account: Account }): ReactNode {
  const { nav, cash, freeCash, profit, startCash, positions, risk } = account;
  return (
    <Card aria-label="The account" className="overflow-hidden">
      <dl className="grid grid-cols-2 gap-px bg-line lg:grid-cols-4">
        <Figure
          label="Net asset value"
          note={
            <>
              <Gain share={-risk.dayLoss} /> on the last day
            </>
          }
        >
          {formatMoney(nav)}
        </Figure>
        <Figure label="Profit" note={`On ${formatMoney(startCash, { digits: 0 })}, after fees`}>
          <Gain dollars={profit} />
        </Figure>
        <Figure label="Return" note={`Buy and hold ${formatPercent(figures?.buyAndHold ?? 0, { signed: true })}`}>
          {formatPercent(figures?.return ?? 0, { signed: true })}
        </Figure>
        <Figure
          label="Free cash"
          note={`${formatPercent(1 - Number(cash) / Number(nav), { digits: 0 })} invested in ${formatCount(positions.length, "name")}`}
        >
          {formatMoney(freeCash)}
        </Figure>
      </dl>
    </Card>
  );
}
