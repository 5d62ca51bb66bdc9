import { ArrowRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatDate, formatMoney, formatNumber, formatPercent } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { parseId } from "@/server/mesh/ids";
import { type ChangedOrder, type Impact, type Shift, warningAbout } from "@/server/orchestrator/policies/impact";
import { VerdictBadge } from "./verdict-badge";
import { counted, describeOrder } from "./words";

const PAGE_SIZE = 10;

function Figure({ label, value, note }: { label: string; value: string; note: string }): ReactNode {
  return (
    <div>
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="font-semibold text-xl tabular-nums tracking-tight">{value}</dd>
      <dd className="text-faint text-xs">{note}</dd>
    </div>
  );
}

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
      <Table>
        <thead>
          <tr>
            <HeadCell>Order</HeadCell>
            <HeadCell numeric>Value</HeadCell>
            <HeadCell>Verdict</HeadCell>
            <HeadCell>Rule</HeadCell>
            <HeadCell>Date and desk</HeadCell>
          </tr>
        </thead>
        <tbody>
          {orders.slice(0, shown).map((order) => (
            <Row key={order.id}>
              <Cell>
                <Link prefetch={false} className="link" title={order.decision} href={`/decisions/${order.decision}`}>
                  {describeOrder(order)}
                </Link>
              </Cell>
              <Cell numeric>{formatMoney(order.notional)}</Cell>
              <Cell>
                <Verdicts {...order} />
              </Cell>
              <Cell className="font-mono text-xs">{order.rules.join(", ")}</Cell>
              <Cell className="text-muted">
                {formatDate(order.date)}, {parseId(order.decision)?.desk}
              </Cell>
            </Row>
          ))}
        </tbody>
      </Table>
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
      <div className="grid gap-4 p-4">
        <dl className="grid grid-cols-2 gap-4 md:grid-cols-4">
          <Figure label="Verdicts that change" value={formatNumber(trades)} note={`of ${counted(intents, "order")}`} />
          <Figure label="Their value" value={formatMoney(dollars, { digits: 0 })} note="at their limit prices" />
          <Figure
            label="Waiting orders affected"
            value={formatNumber(impact.waitingCount)}
            note="checked again when approved"
          />
          <Figure
            label="Holdings over a new limit"
            value={formatNumber(impact.holdingsCount)}
            note="on paper desks, now"
          />
        </dl>
        {shifts.map((shift) => (
          <p key={JSON.stringify([shift.from, shift.to])} className="flex flex-wrap items-center gap-x-3 tabular-nums">
            <Verdicts {...shift} /> {counted(shift.trades, "trade")}, {formatMoney(shift.dollars)}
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
                {rule} matches {formatNumber(reach.matched)} of {counted(reach.orders, "order")}.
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
      <Holdings holdings={holdings} />
      <Orders
        title={
          listed < trades ? `${formatNumber(changed.length)} of the past orders that change` : "Past orders that change"
        }
        orders={changed}
      />
    </>
  );
}
