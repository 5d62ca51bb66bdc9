import type { ReactNode } from "react";
import { Button } from "./button";

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
}

/** Ends a list that is read newest first, for as long as there is more. */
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
