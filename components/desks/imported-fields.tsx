import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Checkbox } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { givesDays } from "@/server/trading/imports/intervals";

export function importedOf(values: FormData): string[] {
  return values.getAll("imported").map(String);
}

/** `children` follow the symbols, once there are any. */
export function ImportedFields({ children }: { children: ReactNode }): ReactNode {
  const stored = useQuery(useTRPC().imports.series.queryOptions(undefined, { staleTime: 0 }));
  return (
    <Loaded query={stored}>
      {(series) => {
        const symbols = [...new Set(series.filter(({ interval }) => givesDays(interval)).map(({ symbol }) => symbol))];
        if (symbols.length === 0)
          return (
            <Notice className="col-span-2">
              No daily or intraday prices have been imported.{" "}
              <Link href="/settings?tab=prices" className="link">
                Import a file
              </Link>
            </Notice>
          );
        return (
          <>
            <fieldset className="col-span-2">
              <legend className="font-medium">Symbols</legend>
              <div className="my-1.5 grid max-h-32 grid-cols-3 gap-2 overflow-y-auto rounded-md border p-2.5">
                {symbols.map((symbol) => (
                  <Checkbox key={symbol} label={symbol} name="imported" value={symbol} />
                ))}
              </div>
              <p className="text-faint text-xs">Tick none for all of them. SPY is the benchmark, and is not traded.</p>
            </fieldset>
            {children}
          </>
        );
      }}
    </Loaded>
  );
}
