import { ChevronLeft, ChevronRight, ChevronsLeft } from "lucide-react";
import type { ReactNode } from "react";
import type { Page } from "@/server/platform/paging";
import { Button } from "./button";
import { formatNumber } from "./format";

/** For a list whose pages are numbered. */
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

interface CursorPagerProps<Cursor> {
  /** Where this page begins, and where the next does. Null is the newest page, and the lack of an older one. */
  before: Cursor | null;
  next: Cursor | null | undefined;
  onTurn(before: Cursor | null): void;
}

/** For a list that shows one page at a time, newest first. */
export function CursorPager<Cursor>({ before, next, onTurn }: CursorPagerProps<Cursor>): ReactNode {
  if (before === null && !next) return null;
  return (
    <nav aria-label="Pages" className="flex justify-between border-t p-2">
      <Button variant="ghost" disabled={before === null} onClick={() => onTurn(null)}>
        <ChevronsLeft /> Newest
      </Button>
      <Button variant="ghost" disabled={!next} onClick={() => onTurn(next ?? null)}>
        Older <ChevronRight />
      </Button>
    </nav>
  );
}

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
}

/** For a list that grows downwards, newest first. */
export function ShowOlder({ query }: { query: Paged }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <div className="border-t p-2 text-center">
      <Button variant="ghost" pending={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        Show older
      </Button>
    </div>
  );
}
