import { skipToken, useQuery } from "@tanstack/react-query";
import { useDesk } from "@/components/desks/desk-picker";
import { liveOn } from "@/components/live/live-on";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import type { LoadedProps } from "@/components/ui/states";

export function useFigures(): LoadedProps<Outputs["explorer"]["figures"]>["query"] {
  const { name: desk } = useDesk();
  return useQuery(useTRPC().explorer.figures.queryOptions(desk ? { desk } : skipToken, liveOn(desk)));
}
