import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { FactList } from "@/components/ui/facts";
import { formatDate, formatDateTime, formatLabel, formatMoney, formatPercent } from "@/components/ui/format";
import type { Faults } from "@/server/trading/brokers/faults";
import { brokerTitle, QUOTE_FEEDS } from "@/server/trading/connectors/services";
import type { Desk } from "./desk";
import { FAULTS } from "./desk-fields";

function describeFeed(feed: Desk["config"]["feed"]): string {
  if (feed.kind === "folder") return feed.path;
  if (feed.kind === "live") return `${QUOTE_FEEDS[feed.quotes].title}: ${feed.symbols.join(", ")}`;
  if (feed.kind === "imported") return `Imported prices of ${feed.symbols.join(", ")}, as they stood when it was made`;
  return `Simulated. Companies: ${feed.symbols}. Planted edge: ${feed.edge}`;
}

/** What the desk was made with. */
export function Setup({ desk: { config, createdAt, policyVersion } }: { desk: Desk }): ReactNode {
  const { template, feed, from, to, seed, startCash, standIn, faults } = config;
  const misbehaves = Object.entries(FAULTS)
    .map(([fault, label]) => ({ label, rate: faults[fault as keyof Faults] }))
    .filter(({ rate }) => rate > 0)
    .map(({ label, rate }) => `${label} ${formatPercent(rate)}`);
  const facts = {
    "Decides as": formatLabel(template),
    Market: describeFeed(feed),
    Period:
      feed.kind === "live"
        ? "Live"
        : `From ${from ? formatDate(from) : "the data's first day"} to ${to ? formatDate(to) : "the data's last day"}`,
    "Starting cash": formatMoney(startCash),
    Seed: seed,
    Broker: feed.kind === "live" ? brokerTitle(feed) : `Paper. ${misbehaves.join(", ") || "No faults"}`,
    "Stand-in": standIn
      ? `${formatLabel(standIn.escalations)}s escalations${standIn.until ? ` through ${formatDate(standIn.until)}` : ""}`
      : "None",
    Policy: policyVersion,
    Created: formatDateTime(createdAt),
  };
  return (
    <Card>
      <FactList facts={facts} />
    </Card>
  );
}
