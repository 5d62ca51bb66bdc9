import { deskInAddress } from "@/components/desks/desk-in-address";
import { ExperimentsScreen } from "@/components/experiments/experiments-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Experiments" };

export default page("read", async ({ searchParams }) => {
  const desk = await deskInAddress(await searchParams);
  if (desk) {
    await Promise.all([
      queryClient().prefetchQuery(trpc.experiments.attribution.queryOptions({ desk })),
      queryClient().prefetchQuery(trpc.experiments.list.queryOptions({ desk })),
    ]);
  }
  return <ExperimentsScreen />;
});
