import type { ReactNode } from "react";
import { PricesTab } from "@/components/imports/prices-tab";
import { OutsideAgentsTab } from "@/components/outside-agents/outside-agents-tab";
import { PageHeader } from "@/components/ui/page-header";
import { type Tab, Tabs } from "@/components/ui/tabs";
import { AccountTab } from "./account-tab";
import { ConnectionsTab } from "./connections-tab";
import { HistoryTab } from "./history-tab";
import { NoticesTab } from "./notices-tab";
import { PeopleTab } from "./people-tab";
import { RolesTab } from "./roles-tab";

const TABS: Tab[] = [
  { id: "people", label: "People", content: <PeopleTab /> },
  { id: "roles", label: "Roles", content: <RolesTab /> },
  { id: "history", label: "Access history", content: <HistoryTab /> },
  { id: "prices", label: "Prices", content: <PricesTab /> },
  { id: "connections", label: "Connections", content: <ConnectionsTab /> },
  { id: "agents", label: "Outside agents", content: <OutsideAgentsTab /> },
  { id: "notices", label: "Notices", content: <NoticesTab /> },
  { id: "account", label: "My account", content: <AccountTab /> },
];

export function SettingsScreen(): ReactNode {
  return (
    <div className="grid max-w-5xl gap-4">
      <PageHeader title="Settings" description="Who can do what here, and who decided so." />
      <Tabs label="Settings" tabs={TABS} />
    </div>
  );
}
