import { MapScreen } from "@/components/architecture/map/map-screen";
import { deskInAddress } from "@/components/desks/desk-in-address";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Live map" };

export default page("read", async ({ searchParams }) => {
  const desk = await deskInAddress(await searchParams);
  if (desk) {
    await Promise.all([
      queryClient().prefetchQuery(trpc.explorer.pipeline.queryOptions({ desk })),
      queryClient().prefetchQuery(trpc.explorer.traffic.queryOptions({ desk })),
    ]);
  }
  return <MapScreen />;
});
