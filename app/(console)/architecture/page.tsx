import { StackScreen } from "@/components/architecture/stack-screen";
import { deskInAddress } from "@/components/desks/desk-in-address";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Architecture" };

export default page("read", async ({ searchParams }) => {
  const desk = await deskInAddress(await searchParams);
  if (desk) await queryClient().prefetchQuery(trpc.explorer.figures.queryOptions({ desk }));
  return <StackScreen />;
});
