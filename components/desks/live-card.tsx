import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { LiveFeed } from "@/server/orchestrator/config";
import { QUOTE_FEEDS } from "@/server/trading/connectors/services";
import type { Desk } from "./desk";

/** Takes the clock's place, since nobody can pause or step the wall clock. */
export function LiveCard({ desk: { pricesAt }, feed }: { desk: Desk; feed: LiveFeed }): ReactNode {
  const { title, venue, freshForMs } = QUOTE_FEEDS[feed.quotes];
  return (
    <Card aria-label="Live feed" className="flex flex-col justify-between gap-3 p-4">
      <div>
        <h2 className="font-semibold">Live feed</h2>
        <p className="text-muted">
          <span className="font-medium text-ink">{title}</span> ·{" "}
          {venue === "alpaca" ? "NYSE hours" : "Round the clock"} · A price is fresh for {freshForMs / 1000} s
        </p>
      </div>
      <div>
        <p>{feed.symbols.join(", ")}</p>
        <p className="text-muted text-xs">
          {pricesAt ? (
            <>
              Last price recorded <Time value={pricesAt} />
            </>
          ) : (
            "No price has come in yet"
          )}
        </p>
      </div>
    </Card>
  );
}
