import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Figure } from "@/components/ui/facts";
import { formatCount, formatMoney, formatPercent, formatShare } from "@/components/ui/format";
import type { Account, Desk } from "./desk";
import { Gain } from "./gain";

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
          note={`${formatShare(1 - Number(cash) / Number(nav))} invested in ${formatCount(positions.length, "name")}`}
        >
          {formatMoney(freeCash)}
        </Figure>
      </dl>
    </Card>
  );
}
