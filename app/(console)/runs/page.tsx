import { createLoader } from "nuqs/server";
import { RUN_FILTERS } from "@/components/runs/filters";
import { RunsScreen } from "@/components/runs/runs-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Traders" };

export default page("read", async ({ searchParams }) => {
  const filters = createLoader(RUN_FILTERS)(await searchParams);
  const dashboard = trpc.runs.dashboard.queryOptions({ kind: filters.kind });
  await queryClient().prefetchQuery(dashboard);
  const kind = queryClient().getQueryData(dashboard.queryKey)?.kind;
  await queryClient().prefetchQuery(trpc.runs.list.queryOptions({ ...filters, kind }));
  return <RunsScreen />;
});
