import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Figure } from "@/components/ui/facts";
import { formatCount, formatMoney, formatPercent, formatShare } from "@/components/ui/format";
import type { Account, Desk } from "./desk";
import { Gain } from "./gain";

/** From here on, cents no longer fit on a phone. */
const WHOLE_DOLLARS_FROM = 10_000_000;

export function Figures({ desk: { figures }, account }: { desk: Desk; account: Account }): ReactNode {
  const { nav, cash, freeCash, profit, startCash, positions, risk } = account;
  const digits = Number(nav) >= WHOLE_DOLLARS_FROM ? 0 : 2;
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
          {formatMoney(nav, { digits })}
        </Figure>
        <Figure label="Profit" note={`On ${formatMoney(startCash, { digits: 0 })}, after fees`}>
          <Gain dollars={profit} digits={digits} />
        </Figure>
        <Figure label="Return" note={`Buy and hold ${formatPercent(figures?.buyAndHold ?? 0, { signed: true })}`}>
          {formatPercent(figures?.return ?? 0, { signed: true })}
        </Figure>
        <Figure
          label="Free cash"
          note={`${formatShare(1 - Number(cash) / Number(nav))} invested in ${formatCount(positions.length, "name")}`}
        >
          {formatMoney(freeCash, { digits })}
        </Figure>
      </dl>
    </Card>
  );
}
