import { type ReactNode, useMemo } from "react";
import { LineChart } from "@/components/charts/line-chart";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { formatCount, formatDate, formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { remarksOn } from "@/server/trading/files/remarks";
import type { Preview } from "@/server/trading/imports/preview";

type FileReading = NonNullable<Preview["reading"]>;

/** With every digit that was read, and no currency, which the file does not state. */
const asRead = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 12 }).format;

const FIGURE_COLUMNS = (["open", "high", "low", "close", "volume"] as const).map(
  (figure): Column<FileReading["sample"][number]> => ({
    label: formatLabel(figure),
    numeric: true,
    cell: ({ [figure]: value }) => (value === null ? "–" : asRead(value)),
  }),
);

/** How a file was read: its span, its closes and its first bars. */
export function Reading({ reading }: { reading: FileReading }): ReactNode {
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
      <DataTable
        label="The first bars"
        rows={sample}
        keyOf={({ line }) => line}
        columns={[
          { label: "Line", className: "text-muted", cell: ({ line }) => line },
          { label: "Date", cell: ({ date }) => formatDate(date) },
          ...FIGURE_COLUMNS,
        ]}
      />
    </>
  );
}
