import { deskInAddress } from "@/components/desks/desk-in-address";
import { OverviewScreen } from "@/components/overview/overview-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Overview" };

export default page("read", async ({ searchParams }) => {
  const cache = queryClient();
  const { desks } = trpc;
  const desk = await deskInAddress(await searchParams);
  if (desk) {
    await Promise.all([
      cache.prefetchQuery(desks.attention.queryOptions()),
      cache.prefetchQuery(desks.get.queryOptions({ desk })),
      cache.prefetchQuery(desks.sinceLastLook.queryOptions({ desk })),
      cache.prefetchQuery(desks.history.queryOptions({ desk })),
      cache.prefetchQuery(desks.activity.queryOptions({ desk })),
      cache.prefetchQuery(desks.latestDecisions.queryOptions({ desk })),
    ]);
  }
  return <OverviewScreen />;
});
