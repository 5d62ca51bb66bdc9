"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { parseAsInteger, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Steady } from "@/components/live/steady";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { EmptyState, Loaded, type LoadedProps } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import type { Page } from "@/server/orchestrator/views/ledger";
import { liveOn } from "./desk";

export interface Column<Item> {
  label: string;
  numeric?: boolean;
  className?: string;
  cell(item: Item): ReactNode;
}

interface Paging {
  /** The first two are a query's input and options. */
  input: { desk: string; page: number };
  options: ReturnType<typeof liveOn> & { placeholderData: typeof keepPreviousData };
  onPage(page: number): void;
}

/** The page of a desk's list, kept in the address under the list's name. */
export function usePaging(desk: string, list: string): Paging {
  const [page, onPage] = useQueryState(`${list}Page`, parseAsInteger.withDefault(1));
  return { input: { desk, page }, options: { ...liveOn(desk), placeholderData: keepPreviousData }, onPage };
}

interface PagedTableProps<Item> {
  label: string;
  query: LoadedProps<Page<Item>>["query"];
  columns: Column<Item>[];
  keyOf(item: Item): string | number;
  onPage(page: number): void;
  /** Rows of totals. */
  foot?: ReactNode;
}

export function Pager({
  page: { offset, size, total, rows },
  onPage,
}: {
  page: Page<unknown>;
  onPage(page: number): void;
}): ReactNode {
  if (total <= size) return null;
  const number = offset / size + 1;
  return (
    <nav
      aria-label="Pages"
      className="flex items-center justify-end gap-2 border-t px-4 py-2 text-muted text-xs tabular-nums"
    >
      <span className="mr-1">
        {formatNumber(offset + 1)}–{formatNumber(offset + rows.length)} of {formatNumber(total)}
      </span>
      <Button size="sm" aria-label="Previous page" disabled={offset === 0} onClick={() => onPage(number - 1)}>
        <ChevronLeft />
      </Button>
      <Button size="sm" aria-label="Next page" disabled={offset + size >= total} onClick={() => onPage(number + 1)}>
        <ChevronRight />
      </Button>
    </nav>
  );
}

export function PagedTable<Item>({ label, query, columns, keyOf, onPage, foot }: PagedTableProps<Item>): ReactNode {
  const table = (rows: Item[]): ReactNode => (
    <Table aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ label: heading, numeric }) => (
            <HeadCell key={heading} numeric={numeric}>
              {heading}
            </HeadCell>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((item) => (
          <Row key={keyOf(item)}>
            {columns.map(({ label: heading, cell, ...look }) => (
              <Cell key={heading} {...look}>
                {cell(item)}
              </Cell>
            ))}
          </Row>
        ))}
      </tbody>
      {foot && <tfoot>{foot}</tfoot>}
    </Table>
  );
  return (
    <Loaded query={query}>
      {(page) =>
        page.total === 0 ? (
          <EmptyState title={`No ${label.toLowerCase()} yet`} />
        ) : (
          <>
            <Steady key={page.offset} data={page.rows}>
              {table}
            </Steady>
            <Pager page={page} onPage={onPage} />
          </>
        )
      }
    </Loaded>
  );
}
