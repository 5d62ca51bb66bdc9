import { ArrowRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { Figure } from "@/components/ui/facts";
import { formatCount, formatDate, formatMoney, formatNumber, formatPercent } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Cell, Row, Table } from "@/components/ui/table";
import { parseId } from "@/server/mesh/ids";
import { type ChangedOrder, type Impact, type Shift, warningAbout } from "@/server/orchestrator/policies/impact";
import { VerdictBadge } from "./verdict-badge";
import { describeOrder } from "./wording";

const PAGE_SIZE = 10;

function Verdicts({ from, to }: Pick<Shift, "from" | "to">): ReactNode {
  return (
    <span className="flex items-center gap-1.5">
      <VerdictBadge {...from} /> <ArrowRight aria-label="becomes" className="size-3.5 text-faint" />{" "}
      <VerdictBadge {...to} />
    </span>
  );
}

function Orders({ title, orders }: { title: string; orders: ChangedOrder[] }): ReactNode {
  const [shown, setShown] = useState(PAGE_SIZE);
  if (orders.length === 0) return null;
  return (
    <section aria-label={title} className="border-t">
      <h3 className="px-4 pt-3 font-medium">{title}</h3>
      <DataTable
        rows={orders.slice(0, shown)}
        keyOf={({ id }) => id}
        columns={[
          {
            label: "Order",
            cell: (order) => (
              <DecisionLink id={order.decision} title={order.decision}>
                {describeOrder(order)}
              </DecisionLink>
            ),
          },
          { label: "Value", numeric: true, cell: ({ notional }) => formatMoney(notional) },
          { label: "Verdict", cell: Verdicts },
          { label: "Rule", className: "font-mono text-xs", cell: ({ rules }) => rules.join(", ") },
          {
            label: "Date and desk",
            className: "text-muted",
            cell: ({ date, decision }) => `${formatDate(date)}, ${parseId(decision)?.desk}`,
          },
        ]}
      />
      {orders.length > shown && (
        <Button variant="ghost" className="w-full rounded-none border-t" onClick={() => setShown(shown * 4)}>
          Show more of {formatNumber(orders.length)}
        </Button>
      )}
    </section>
  );
}

function Holdings({ holdings }: Pick<Impact, "holdings">): ReactNode {
  if (holdings.length === 0) return null;
  return (
    <section aria-label="Holdings already over a new limit" className="border-t">
      <h3 className="px-4 pt-3 font-medium">Holdings already over a new limit</h3>
      <p className="px-4 pb-2 text-muted text-xs">
        Publishing sells nothing. A limit stops additions, and a halt takes hold at the next price.
      </p>
      <Table>
        <tbody>
          {holdings.map(({ desk, symbol, dollars, share, rule, verdict }) => (
            <Row key={`${desk} ${symbol} ${rule} ${verdict}`}>
              <Cell>
                <span className="font-medium">{symbol ?? "The account"}</span> on{" "}
                <Link className="link" href={`/?desk=${desk}`}>
                  {desk}
                </Link>
              </Cell>
              <Cell numeric>{dollars && formatMoney(dollars)}</Cell>
              <Cell numeric className="text-muted">
                {share !== null && `${formatPercent(share)} of NAV`}
              </Cell>
              <Cell>
                <VerdictBadge verdict={verdict} />
              </Cell>
              <Cell className="font-mono text-xs">{rule}</Cell>
            </Row>
          ))}
        </tbody>
      </Table>
    </section>
  );
}

export function ImpactReport({ impact }: { impact: Impact }): ReactNode {
  const { intents, trades, dollars, shifts, changed, waiting, holdings, withheld, rules } = impact;
  const listed = changed.length + waiting.length;
  return (
    <>
      <dl className="grid grid-cols-2 gap-px border-b bg-line md:grid-cols-4">
        <Figure label="Verdicts that change" note={`of ${formatCount(intents, "order")}`}>
          {formatNumber(trades)}
        </Figure>
        <Figure label="Their value" note="at their limit prices">
          {formatMoney(dollars, { digits: 0 })}
        </Figure>
        <Figure label="Waiting orders affected" note="checked again when approved">
          {formatNumber(impact.waitingCount)}
        </Figure>
        <Figure label="Holdings over a new limit" note="on open desks, now">
          {formatNumber(impact.holdingsCount)}
        </Figure>
      </dl>
      <div className="grid gap-4 p-4 empty:hidden">
        {shifts.map((shift) => (
          <p key={JSON.stringify([shift.from, shift.to])} className="flex flex-wrap items-center gap-x-3 tabular-nums">
            <Verdicts {...shift} /> {formatCount(shift.trades, "trade")}, {formatMoney(shift.dollars)}
          </p>
        ))}
        {intents === 0 && <Notice tone="warning">No order has been filed yet, so there is nothing to replay.</Notice>}
        {intents > 0 &&
          rules.map((reach) => {
            const warning = warningAbout(reach);
            const rule = <span className="font-mono text-xs">{reach.id}</span>;
            return warning ? (
              <Notice key={`${reach.file} ${reach.id}`} tone="warning">
                {rule} {warning}
              </Notice>
            ) : (
              <p key={`${reach.file} ${reach.id}`} className="text-muted">
                {rule} matches {formatNumber(reach.matched)} of {formatCount(reach.orders, "order")}.
              </p>
            );
          })}
        {withheld > 0 && (
          <Notice>
            {formatNumber(withheld)} of these are counted but not listed, as they are above your clearance.
          </Notice>
        )}
      </div>
      <Orders title="Waiting orders" orders={waiting} />

      <Orders
        title={
          listed < trades ? `${formatNumber(changed.length)} of the past orders that change` : "Past orders that change"
        }
        orders={changed}
      />
      <Holdings holdings={holdings} />
    </>
  );
}
