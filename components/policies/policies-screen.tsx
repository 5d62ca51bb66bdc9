"use client";

import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { type Tab, Tabs } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import { DraftBar, OpenDrafts } from "./draft-bar";
import { PlaygroundTab } from "./playground-tab";
import { RestrictDialog } from "./restrict-dialog";
import { ReviewTab } from "./review-tab";
import { RulesTab } from "./rules-tab";
import { ScopesTab } from "./scopes-tab";
import { SettingsTab } from "./settings-tab";
import { Transfer } from "./transfer";
import { VersionsTab } from "./versions-tab";
import { useWorkbench, WorkbenchProvider } from "./workbench";

const TABS: Tab[] = [
  { id: "rules", label: "Rules", content: <RulesTab /> },
  { id: "settings", label: "Thresholds and votes", content: <SettingsTab /> },
  { id: "playground", label: "Playground", content: <PlaygroundTab /> },
  { id: "scopes", label: "Scopes", content: <ScopesTab /> },
  { id: "review", label: "Review and publish", content: <ReviewTab /> },
  { id: "versions", label: "Versions", content: <VersionsTab /> },
];

function Header(): ReactNode {
  const { version, publishedAt } = useWorkbench().standing;
  const description = (
    <>
      What agents may do. <strong className="font-medium text-ink">v{version}</strong> has been in force since{" "}
      <Time value={publishedAt} />.
    </>
  );
  return (
    <PageHeader title="Policies" description={description}>
      <Transfer />
      <RestrictDialog />
    </PageHeader>
  );
}

export function PoliciesScreen(): ReactNode {
  return (
    <WorkbenchProvider>
      <Header />
      <OpenDrafts />
      <Tabs label="Policies" tabs={TABS} />
      <DraftBar />
    </WorkbenchProvider>
  );
}
