import { notFound } from "next/navigation";
import { AgentScreen } from "@/components/agents/agent-screen";
import { deskInAddress } from "@/components/desks/desk-in-address";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Agent" };

export default page<{ id: string }>("read", async ({ params, searchParams }) => {
  const key = { desk: (await deskInAddress(await searchParams)) ?? notFound(), agent: (await params).id };
  await queryClient().prefetchQuery(trpc.agents.profile.queryOptions(key));
  return <AgentScreen {...key} />;
});
