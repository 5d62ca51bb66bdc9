import { useQuery } from "@tanstack/react-query";
import { liveOn } from "@/components/live/live-on";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import type { LoadedProps } from "@/components/ui/states";
import type { Mode } from "@/server/governance/gates/mode";

export type Desk = Outputs["desks"]["get"];
export type Account = NonNullable<Desk["account"]>;

export const MODES: Record<Mode, { label: string; meaning: string }> = {
  "dry-run": { label: "Dry run", meaning: "Every check runs, and nothing is sent." },
  "two-phase": { label: "Two-phase", meaning: "A person confirms every order." },
  direct: { label: "Direct", meaning: "Orders go out by themselves, within the gates." },
};

/** A job's progress, and a writer that has died, come with no commit. */
export function useDeskDetail(desk: string): LoadedProps<Desk>["query"] {
  return useQuery(
    useTRPC().desks.get.queryOptions(
      { desk },
      { ...liveOn(desk), refetchInterval: ({ state }) => (state.data?.job?.endedAt === null ? 1_000 : 10_000) },
    ),
  );
}
