import { AgentsScreen } from "@/components/agents/agents-screen";
import { deskInAddress } from "@/components/desks/desk-in-address";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Agents" };

export default page("read", async ({ searchParams }) => {
  const desk = await deskInAddress(await searchParams);
  if (desk) {
    await Promise.all([
      queryClient().prefetchQuery(trpc.agents.roster.queryOptions({ desk })),
      queryClient().prefetchQuery(trpc.agents.approvers.queryOptions({ desk })),
    ]);
  }
  return <AgentsScreen />;
});
