"use client";

import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { type Tab, Tabs } from "@/components/ui/tabs";
import { HistoryTab } from "./history-tab";
import { useWaitingCount } from "./waiting-badge";
import { WaitingTab } from "./waiting-tab";

const TABS: Tab[] = [
  { id: "waiting", label: "Waiting", content: <WaitingTab /> },
  { id: "history", label: "History", content: <HistoryTab /> },
];

export function ApprovalsScreen(): ReactNode {
  const count = useWaitingCount();
  const title = count === 0 ? "Nothing waits for you" : count === 1 ? "1 request waits" : `${count} requests wait`;
  return <Tabs label="Requests" tabs={TABS} heading={<PageHeader title={title} />} />;
}
