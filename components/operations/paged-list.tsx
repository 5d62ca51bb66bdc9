"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { parseAsInteger, useQueryState } from "nuqs";
import type { ComponentProps, ReactNode } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import { CursorPager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { Paged } from "@/server/orchestrator/operations/troubles";

interface Cursor {
  before: number | null;
  go(before: number | null): void;
}

/** A list's place, kept in the address under a name of its own. */
export function useCursor(list: string, desk: string): Cursor {
  const [before, go] = useQueryState(`${desk}-${list}-before`, parseAsInteger);
  return { before, go };
}

interface PagedListProps<Item> {
  title: string;
  description: string;
  empty: ComponentProps<typeof EmptyState>;
  query: UseQueryResult<Paged<Item>, { message: string }>;
  cursor: Cursor;
  children(item: Item): ReactNode;
}

export function PagedList<Item extends { seq: number }>({
  title,
  description,
  empty,
  query,
  cursor,
  children,
}: PagedListProps<Item>): ReactNode {
  return (
    <Card>
      <CardHeader title={title} description={description} />
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState {...empty} />
          ) : (
            <ul aria-label={title} className="divide-y">
              {items.map((item) => (
                <li key={item.seq} className="grid grid-cols-1 gap-2 px-4 py-3">
                  {children(item)}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <CursorPager before={cursor.before} next={query.data?.next} onTurn={cursor.go} />
    </Card>
  );
}
