"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { parseAsInteger, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { liveOn } from "@/components/live/live-on";
import { Steady } from "@/components/live/steady";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { Pager } from "@/components/ui/pager";
import { EmptyState, Loaded, type LoadedProps } from "@/components/ui/states";
import type { Page } from "@/server/platform/paging";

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

export function PagedTable<Item>({ label, query, onPage, ...table }: PagedTableProps<Item>): ReactNode {
  return (
    <Loaded query={query}>
      {(page) =>
        page.total === 0 ? (
          <EmptyState title={`No ${label.toLowerCase()} yet`} />
        ) : (
          <>
            <Steady data={page.rows} answers={page.offset}>
              {(rows) => <DataTable label={label} rows={rows} {...table} />}
            </Steady>
            <Pager page={page} onPage={onPage} />
          </>
        )
      }
    </Loaded>
  );
}
