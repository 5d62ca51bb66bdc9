import { type ReactNode, useMemo } from "react";
import { LineChart } from "@/components/charts/line-chart";
import { formatCount, formatDate, formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { remarksOn } from "@/server/trading/files/remarks";
import type { Preview } from "@/server/trading/imports/preview";

const FIGURES = ["open", "high", "low", "close", "volume"] as const;

/** With every digit that was read, and no currency, which the file does not state. */
const asRead = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 12 }).format;

/** How a file was read: its span, its closes and its first bars. */
export function Reading({ reading }: { reading: NonNullable<Preview["reading"]> }): ReactNode {
  const { rows, interval, symbols, firstDate, lastDate, skipped, chart, sample } = reading;
  const name = `${symbols[0] ?? "Daily"} close`;
  const series = useMemo(() => [{ name, color: "var(--color-chart-1)", values: chart.closes }], [name, chart]);
  const remarks = Object.values(remarksOn(reading)).flat();
  return (
    <>
      <p className="border-t pt-4 font-medium">
        {formatCount(rows, "bar")}
        {interval && ` (${interval})`}
        {symbols.length > 1 && ` of ${symbols.length} symbols`} from {formatDate(firstDate)} to {formatDate(lastDate)}
        {skipped > 0 && `, with ${formatCount(skipped, "row")} skipped`}
      </p>
      {remarks.length > 0 && (
        <Notice tone="warning">
          {remarks.map((remark) => (
            <span key={remark} className="block first-letter:uppercase">
              {remark}
            </span>
          ))}
        </Notice>
      )}
      <LineChart label="Closing prices" days={chart.days} series={series} formatValue={asRead} formatTick={asRead} />
      <Table aria-label="The first bars">
        <thead>
          <tr>
            <HeadCell>Line</HeadCell>
            <HeadCell>Date</HeadCell>
            {FIGURES.map((figure) => (
              <HeadCell key={figure} numeric>
                {formatLabel(figure)}
              </HeadCell>
            ))}
          </tr>
        </thead>
        <tbody>
          {sample.map((bar) => (
            <Row key={bar.line}>
              <Cell className="text-muted">{bar.line}</Cell>
              <Cell>{formatDate(bar.date)}</Cell>
              {FIGURES.map((figure) => (
                <Cell key={figure} numeric>
                  {bar[figure] === null ? "–" : asRead(bar[figure])}
                </Cell>
              ))}
            </Row>
          ))}
        </tbody>
      </Table>
    </>
  );
}
