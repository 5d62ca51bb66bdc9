import { skipToken, useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { LoadingState } from "@/components/ui/states";
import { coversDesk } from "@/server/governance/policy/scope";
import { AddRuleDialog } from "./add-rule-dialog";
import type { CheckedFile } from "./checked-file";
import { FileCard } from "./file-card";
import { TemplatesDialog } from "./templates-dialog";
import { useWorkbench } from "./workbench";

const YamlPanel = dynamic(async () => (await import("./yaml-panel")).YamlPanel, { ssr: false, loading: LoadingState });

export function RulesTab(): ReactNode {
  const { checked, published, canEdit } = useWorkbench();
  const { name: desk, desk: listing } = useDesk();
  const firings = useQuery(useTRPC().policies.firings.queryOptions(desk ? { desk } : skipToken, liveOn(desk)));
  const isNew = (file: { name: string }): boolean => !published.some(({ name }) => name === file.name);
  const applies = ({ policy }: CheckedFile): boolean => !policy || !listing || coversDesk(policy.scope, listing);
  return (
    <div className="grid gap-4">
      <div className="flex flex-wrap items-center gap-2">
        {canEdit && (
          <>
            <AddRuleDialog />
            <TemplatesDialog />
          </>
        )}
        <div className="flex flex-wrap items-center gap-2 text-muted sm:ml-auto">
          Count firings on <DeskPicker /> <SimulatedBadge />
        </div>
      </div>
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
        <div className="grid min-w-0 gap-4">
          {[...checked.filter(isNew), ...checked.filter((file) => !isNew(file))].map((file) => (
            <FileCard
              key={file.name}
              file={file}
              isNew={isNew(file)}
              firings={applies(file) && !isNew(file) ? firings.data : undefined}
            />
          ))}
        </div>
        <div className="h-[32rem] min-w-0 xl:sticky xl:top-16 xl:h-[max(24rem,100dvh-10rem)]">
          <YamlPanel />
        </div>
      </div>
    </div>
  );
}
