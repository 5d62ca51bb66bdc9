import { type Query, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

/** The rest between two rounds of reading, which keeps a busy desk from occupying the server with one tab. */
const REST_MS = 500;
/** As the server writes it. */
const ANY_DESK = "*";

/** Returns a function that reads live queries again. One whose `meta` names a `desk` ignores the other desks' commits. */
export function useRefresher(): (desks?: string[]) => void {
  const cache = useQueryClient();
  const [refresh] = useState(() => {
    const changed = new Set<unknown>();
    let busy = false;
    const predicate = ({ meta }: Query): boolean =>
      meta?.live === true && (!meta.desk || changed.has(meta.desk) || changed.has(ANY_DESK));

    return async (desks = [ANY_DESK]): Promise<void> => {
      for (const desk of desks) changed.add(desk);
      if (busy) return;
      busy = true;
      while (changed.size > 0) {
        const reading = cache.invalidateQueries({ predicate });
        changed.clear();
        await reading;
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
      busy = false;
    };
  });
  return refresh;
}
