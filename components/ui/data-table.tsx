import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { Cell, HeadCell, Row, Table } from "./table";

export interface Column<Item> {
  label: string;
  /** Shown in the label's place. With null, only a screen reader names the column. */
  heading?: ReactNode;
  /** Explains the heading on hover. */
  hint?: string;
  numeric?: boolean;
  /** Classes for the heading and the cells alike, such as a width or when to hide. */
  layout?: string;
  /** Classes for the cells. */
  className?: string;
  cell(item: Item): ReactNode;
}

interface DataTableProps<Item> {
  /** Names the table for a screen reader. */
  label?: string;
  rows: readonly Item[];
  keyOf(item: NoInfer<Item>): string | number;
  /** A column that is false is left out. */
  columns: (Column<NoInfer<Item>> | false)[];
  rowProps?(item: Item): ComponentProps<"tr">;
  /** Rows of totals. */
  foot?: ReactNode;
  className?: string;
}

/** A row for each item. */
export function DataTable<Item>({
  label,
  rows,
  keyOf,
  columns,
  rowProps,
  foot,
  className,
}: DataTableProps<Item>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <Table aria-label={label} className={className}>
      <thead>
        <tr>
          {shown.map(({ label, heading = label, hint, numeric, layout }) => (
            <HeadCell key={label} title={hint} numeric={numeric} className={layout}>
              {heading ?? <span className="sr-only">{label}</span>}
            </HeadCell>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((item) => (
          <Row key={keyOf(item)} {...rowProps?.(item)}>
            {shown.map(({ label, numeric, layout, className, cell }) => (
              <Cell key={label} numeric={numeric} className={cn(layout, className)}>
                {cell(item)}
              </Cell>
            ))}
          </Row>
        ))}
      </tbody>
      {foot && <tfoot>{foot}</tfoot>}
    </Table>
  );
}
